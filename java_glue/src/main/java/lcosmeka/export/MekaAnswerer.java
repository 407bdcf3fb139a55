package lcosmeka.export;

import lcosmeka.data.Models;
import lcosmeka.meka.Confidences;
import weka.classifiers.Classifier;
import weka.core.Instances;

/** A trained MEKA classifier, as Python's MekaClassifier reads it. */
public final class MekaAnswerer implements Answerer {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings("serial") // Weka's classifiers are Serializable, though its interface is not.
  private final Classifier classifier;

  private final Layout layout;
  private final double[] scale;

  /** The score from which a label is chosen. */
  private final double cut;

  public MekaAnswerer(
      Classifier classifier, Instances header, boolean sparse, double[] scale, double cut) {
    this.classifier = classifier;
    this.layout = new Layout(header, header.classIndex(), sparse);
    this.scale = scale.clone();
    this.cut = cut;
  }

  @Override
  public Answer answer(double[] features) throws Exception {
    double[] scores = Models.distribution(classifier, layout.row(features), layout.firstFeature);
    boolean[] chosen = new boolean[scores.length];
    for (int j = 0; j < scores.length; j++) {
      chosen[j] = scores[j] >= cut;
      scores[j] = Confidences.onScale(scores[j], scale);
    }
    return new Answer(chosen, scores);
  }
}
