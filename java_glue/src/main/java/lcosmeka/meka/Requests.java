package lcosmeka.meka;

import java.util.LinkedHashMap;
import java.util.Map;
import lcosmeka.bridge.Message;
import lcosmeka.data.Columns;
import lcosmeka.data.Tables;
import weka.core.Instances;

/** MEKA's data as Python is sent it: the labels are first, and the class index counts them. */
public final class Requests {
  private Requests() {}

  public static int[] labelColumns(Instances data) {
    return Columns.range(0, data.classIndex());
  }

  /** For the operations that look at no feature. */
  public static Message withLabels(Instances data) {
    return Tables.toMessage(Columns.select(data, labelColumns(data)))
        .put("class_index", new int[] {data.classIndex()});
  }

  /** The labels as a filter takes them: by name, each with no parent. */
  public static Map<String, String> flatLabels(Instances data) {
    Map<String, String> labels = new LinkedHashMap<>();
    for (int j = 0; j < data.classIndex(); j++) {
      labels.put(data.attribute(j).name(), "");
    }
    return labels;
  }

  public static void checkLabelCount(Instances data) {
    if (data.classIndex() < 1) {
      throw new IllegalArgumentException(
          "The data does not say how many labels it has. Put them first, and name the relation"
              + " as in 'Music: -C 6'.");
    }
  }
}
