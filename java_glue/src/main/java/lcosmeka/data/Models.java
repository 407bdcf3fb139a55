package lcosmeka.data;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import mulan.classifier.MultiLabelLearner;
import mulan.classifier.MultiLabelOutput;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.SerializationHelper;

/** Predictions for many rows, and serialised models, each in one call from Python. */
public final class Models {
  private Models() {}

  /** For each row, the learner's own bipartition as 0 and 1, then its confidences. */
  public static double[] outputs(MultiLabelLearner learner, Instances rows, int labels)
      throws Exception {
    double[] result = new double[rows.numInstances() * 2 * labels];
    for (int i = 0; i < rows.numInstances(); i++) {
      stopIfInterrupted();
      MultiLabelOutput output = learner.makePrediction(rows.instance(i));
      if (output == null) { // What BR, CC and CLR return after printing a base learner's error.
        throw new IllegalStateException("The base learner failed on row " + (i + 1) + ".");
      }
      for (int j = 0; j < labels; j++) {
        result[2 * i * labels + j] = output.getBipartition()[j] ? 1 : 0;
        result[(2 * i + 1) * labels + j] = output.getConfidences()[j];
      }
    }
    return result;
  }

  /** For each row, the first {@code width} values of a Weka or MEKA classifier's distribution. */
  public static double[] distributions(Classifier classifier, Instances rows, int width)
      throws Exception {
    double[] result = new double[rows.numInstances() * width];
    for (int i = 0; i < rows.numInstances(); i++) {
      stopIfInterrupted();
      double[] distribution = classifier.distributionForInstance(rows.instance(i));
      System.arraycopy(Arrays.copyOf(distribution, width), 0, result, i * width, width);
    }
    return result;
  }

  public static byte[] serialise(Object model) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    SerializationHelper.write(bytes, model);
    return bytes.toByteArray();
  }

  public static Object deserialise(byte[] bytes) throws Exception {
    return SerializationHelper.read(new ByteArrayInputStream(bytes));
  }

  private static void stopIfInterrupted() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }
}
