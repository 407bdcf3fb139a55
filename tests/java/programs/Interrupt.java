import weka.core.Instances;
import weka.core.converters.ConverterUtils.DataSource;
import weka.filters.Filter;
import weka.filters.supervised.instance.LCOS;

/** Interrupts an endless call as the Explorer's Stop does, then filters again. */
public class Interrupt {
  public static void main(String[] args) throws Exception {
    Instances data = DataSource.read(args[0]);
    filter(data, "n_epochs=1");
    ProcessHandle worker = ProcessHandle.current().children().findFirst().orElseThrow();
    Thread endless = new Thread(() -> System.out.println(filter(data, "n_epochs=1000000000")));
    endless.start();
    while (endless.getState() != Thread.State.WAITING) {
      Thread.sleep(20);
    }
    endless.interrupt();
    endless.join();
    worker.onExit().get();
    System.out.println(filter(data, "n_new_rows=5 correlation=none"));
  }

  private static String filter(Instances data, String parameters) {
    LCOS lcos = new LCOS();
    lcos.setParameters(parameters);
    try {
      lcos.setInputFormat(data);
      return String.valueOf(Filter.useFilter(data, lcos).size());
    } catch (Exception e) {
      return e.getClass().getSimpleName();
    }
  }
}
