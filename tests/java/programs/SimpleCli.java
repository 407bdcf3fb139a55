import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;

/** Calls a class's main in this JVM and prints what it throws, as Weka's Simple CLI does. */
public class SimpleCli {
  public static void main(String[] args) throws Exception {
    try {
      Class.forName(args[0]).getMethod("main", String[].class).invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
    } catch (InvocationTargetException e) {
      System.out.println(e.getCause().getMessage());
    }
    System.out.println("still running");
  }
}
