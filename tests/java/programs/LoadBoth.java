import meka.core.MLUtils;
import mulan.data.MultiLabelInstances;
import weka.core.Instances;
import weka.core.converters.ConverterUtils.DataSource;

/** Prints the first label and the label count as MEKA sees them, then as Mulan does. */
public class LoadBoth {
  public static void main(String[] args) throws Exception {
    Instances meka = DataSource.read(args[0]);
    MLUtils.prepareData(meka);
    System.out.println(meka.attribute(0).name() + " " + meka.classIndex());
    MultiLabelInstances mulan = new MultiLabelInstances(args[0], args[1]);
    int first = mulan.getLabelIndices()[0];
    System.out.println(mulan.getDataSet().attribute(first).name() + " " + mulan.getNumLabels());
  }
}
