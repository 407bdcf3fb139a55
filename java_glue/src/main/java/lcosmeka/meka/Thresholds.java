package lcosmeka.meka;

import java.io.Serializable;
import java.util.Arrays;
import lcosmeka.bridge.Message;
import weka.core.Instances;
import weka.core.Utils;

/** Each label's threshold. MEKA knows of only one, so they are all moved to 0.5. */
public final class Thresholds implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String[] labels;
  private final double[] values;

  /** Those of Python's reply, for the labels of this data. */
  public Thresholds(Message reply, Instances data) {
    labels = Requests.flatLabels(data).keySet().toArray(new String[0]);
    values = reply.doubleRows("thresholds", labels.length)[0];
  }

  /** For a classifier that decides for itself, and so gives a label from 0.5 up. */
  public Thresholds(Instances data) {
    labels = Requests.flatLabels(data).keySet().toArray(new String[0]);
    values = new double[labels.length];
    Arrays.fill(values, Math.nextDown(0.5));
  }

  public double[] values() {
    return values.clone();
  }

  /** Confidences that reach 0.5 exactly where the given ones are above their threshold. */
  public double[] centred(double[] confidences) {
    return centred(confidences, values);
  }

  public static double[] centred(double[] confidences, double[] values) {
    double[] result = new double[values.length];
    for (int j = 0; j < values.length; j++) {
      if (confidences[j] > values[j]) {
        result[j] = 0.5 + 0.5 * (confidences[j] - values[j]) / (1 - values[j]);
      } else if (values[j] > 0) {
        result[j] = agreeing(0.5 * confidences[j] / values[j], false);
      }
    }
    return result;
  }

  /** Keeps a confidence on the side of 0.5 that its label's decision is on. */
  public static double agreeing(double confidence, boolean isOn) {
    return isOn ? Math.max(confidence, 0.5) : Math.min(confidence, Math.nextDown(0.5));
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("Each label's threshold, which is reported as 0.5:\n");
    for (int j = 0; j < values.length; j++) {
      text.append(Utils.doubleToString(values[j], 8, 3))
          .append("  ")
          .append(labels[j])
          .append('\n');
    }
    return text.toString();
  }
}
