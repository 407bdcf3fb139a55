package lcosmeka.meka;

import java.util.Arrays;
import meka.core.MLUtils;
import weka.classifiers.Classifier;
import weka.core.Instances;

/**
 * Brings scores to confidences between 0 and 1 whose cut is 0.5.
 *
 * <p>A scale is three scores: those that become 0, 0.5 and 1. Between them it is linear.
 */
public final class Confidences {
  private Confidences() {}

  /**
   * The scale of a trained classifier. Probabilities stay as they are. Other scores are cut where
   * the training rows get as nearly as many labels as they have.
   */
  public static double[] scaleOf(Classifier trained, Instances training) throws Exception {
    if (Traits.givesProbabilities(trained)) {
      return new double[] {0, 0.5, 1};
    }
    int labels = training.classIndex();
    double[] scores = new double[training.size() * labels];
    for (int i = 0; i < training.size(); i++) {
      System.arraycopy(Member.scores(trained, training.get(i)), 0, scores, i * labels, labels);
    }
    Arrays.sort(scores);
    double wantedOff = scores.length - MLUtils.labelCardinality(training) * training.size();
    int firstOn = 0;
    for (int i = 1; i < scores.length; i++) {
      boolean isNearer = firstOn == 0 || Math.abs(i - wantedOff) < Math.abs(firstOn - wantedOff);
      if (scores[i] - scores[i - 1] > 1e-9 && isNearer) {
        firstOn = i;
      }
    }
    double lowest = Math.min(0, scores[0]);
    double highest = scores[scores.length - 1];
    if (firstOn == 0) { // All scores are equal, so they speak for no label.
      return new double[] {lowest, highest + 0.5, highest + 1};
    }
    return new double[] {lowest, (scores[firstOn - 1] + scores[firstOn]) / 2, highest};
  }

  public static double onScale(double score, double[] scale) {
    if (score < scale[1]) {
      return Math.max(0, 0.5 / (scale[1] - scale[0]) * (score - scale[0]));
    }
    return Math.min(1, 0.5 / (scale[2] - scale[1]) * (score - scale[1]) + 0.5);
  }
}
