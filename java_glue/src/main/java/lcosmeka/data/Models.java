package lcosmeka.data;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.util.Arrays;
import java.util.List;
import mulan.classifier.MultiLabelLearner;
import mulan.classifier.MultiLabelOutput;
import weka.classifiers.Classifier;
import weka.core.BatchPredictor;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SerializationHelper;

/**
 * Predictions for many rows, and serialised models, each in one call from Python.
 *
 * <p>A trained model changes its own state as it predicts, so it serves one thread at a time.
 */
public final class Models {
  private Models() {}

  /** For each row, the learner's own bipartition as 0 and 1, then its confidences. */
  public static double[] outputs(MultiLabelLearner learner, List<Instance> rows, int labels)
      throws Exception {
    double[] result = new double[rows.size() * 2 * labels];
    for (int i = 0; i < rows.size(); i++) {
      stopIfInterrupted();
      MultiLabelOutput output;
      synchronized (learner) {
        output = learner.makePrediction(rows.get(i));
      }
      if (output == null) { // What BR, CC and CLR return after printing a base learner's error.
        throw new IllegalStateException("The base learner failed on row " + (i + 1) + ".");
      }
      if (!output.hasBipartition()) {
        throw new IllegalStateException("It only ranks labels. Use a learner that chooses them.");
      }
      double[] confidences =
          output.hasConfidences() ? checked(learner, output.getConfidences()) : null;
      for (int j = 0; j < labels; j++) {
        double chosen = output.getBipartition()[j] ? 1 : 0;
        result[2 * i * labels + j] = chosen;
        result[(2 * i + 1) * labels + j] = confidences == null ? chosen : confidences[j];
      }
    }
    return result;
  }

  /** For each row, the first {@code width} values of a Weka or MEKA classifier's distribution. */
  public static double[] distributions(Classifier classifier, Instances rows, int width)
      throws Exception {
    double[][] batch = null;
    if (classifier instanceof BatchPredictor
        && ((BatchPredictor) classifier).implementsMoreEfficientBatchPrediction()) {
      synchronized (classifier) {
        batch = ((BatchPredictor) classifier).distributionsForInstances(rows);
      }
    }
    double[] result = new double[rows.numInstances() * width];
    for (int i = 0; i < rows.numInstances(); i++) {
      double[] distribution =
          batch == null
              ? distribution(classifier, rows.instance(i), width)
              : checked(classifier, Arrays.copyOf(batch[i], width));
      System.arraycopy(distribution, 0, result, i * width, width);
    }
    return result;
  }

  public static double[] distribution(Classifier classifier, Instance row, int width)
      throws Exception {
    stopIfInterrupted();
    synchronized (classifier) {
      return checked(classifier, Arrays.copyOf(classifier.distributionForInstance(row), width));
    }
  }

  private static double[] checked(Object model, double[] confidences) {
    if (!Arrays.stream(confidences).allMatch(Double::isFinite)) {
      throw new ArithmeticException(
          model.getClass().getSimpleName()
              + " gave confidences that are not numbers (NaN). Some classifiers do so on missing"
              + " values: fill those in, or use another classifier.");
    }
    return confidences;
  }

  public static byte[] serialise(Object model) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    synchronized (model) {
      SerializationHelper.write(bytes, model);
    }
    return bytes.toByteArray();
  }

  /** Several objects in one file, as MEKA saves a classifier and its header. */
  public static byte[] serialiseAll(Object[] objects) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    SerializationHelper.writeAll(bytes, objects);
    return bytes.toByteArray();
  }

  /** This confines the thread, so give it one of its own. */
  public static Object deserialise(byte[] bytes) throws Exception {
    AllowedClasses.enforceOnThisThread();
    try (ObjectInputStream in =
        SerializationHelper.getObjectInputStream(new ByteArrayInputStream(bytes))) {
      AllowedClasses.enforceOn(in);
      return in.readObject();
    }
  }

  public static void stopIfInterrupted() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }
}
