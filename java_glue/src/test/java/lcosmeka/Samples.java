package lcosmeka;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import mulan.data.LabelNodeImpl;
import mulan.data.LabelsMetaDataImpl;
import mulan.data.MultiLabelInstances;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;

/** Generated data whose labels come first and grow rarer. */
public final class Samples {
  private static final int FEATURES = 4;

  private Samples() {}

  public static Instances imbalanced(int rows, int labels, long seed) {
    ArrayList<Attribute> columns = new ArrayList<>();
    for (int j = 0; j < labels + FEATURES; j++) {
      columns.add(j < labels ? new Attribute("y" + j, List.of("0", "1")) : new Attribute("x" + j));
    }
    Instances data = new Instances("generated: -C " + labels, columns, rows);
    Random random = new Random(seed);
    while (data.size() < rows) {
      double[] values = random.doubles(columns.size()).toArray();
      for (int j = 0; j < labels; j++) {
        values[j] =
            values[labels + j % FEATURES] + 0.5 * values[j] > 0.7 + 0.5 * j / labels ? 1 : 0;
      }
      data.add(new DenseInstance(1, values));
    }
    return data;
  }

  public static MultiLabelInstances forMulan(Instances data) throws Exception {
    LabelsMetaDataImpl labels = new LabelsMetaDataImpl();
    for (int j = 0; j < data.numAttributes() - FEATURES; j++) {
      labels.addRootNode(new LabelNodeImpl(data.attribute(j).name()));
    }
    return new MultiLabelInstances(data, labels);
  }
}
