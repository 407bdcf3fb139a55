package lcosmeka.gui;

import lcosmeka.meka.Decides;
import lcosmeka.meka.Traits;
import lcosmeka.meka.Wrapper;
import meka.classifiers.multilabel.meta.ResampledClassifier;
import meka.core.MLEvalUtils;
import meka.core.Result;
import weka.classifiers.Classifier;
import weka.core.Instances;

/** MEKA cuts every classifier's confidences at one threshold, which would undo tuned ones. */
final class Decisions {
  /** What "Reevaluate model on test set" uses, whatever is set. It turns every label on. */
  private static final String OF_REEVALUATION = "0.0";

  private static final String THRESHOLD = "Threshold";
  private static final String NOTE = "About the threshold";

  private Decisions() {}

  /** Scores the same confidences again, if MEKA's threshold does not suit the classifier. */
  static void mend(Result result, Classifier classifier) {
    String threshold = result.getInfo(THRESHOLD);
    if (threshold == null) {
      return; // A model that was only opened, or several targets that are no labels.
    }
    if (Traits.decides(classifier)) {
      scoreAtTheCut(result);
      result.setInfo(NOTE, "The classifier's own decisions are scored.");
    } else if (threshold.equals(OF_REEVALUATION)
        && Traits.parts(classifier).anyMatch(Decisions::isOurs)) {
      scoreAtTheCut(result);
    } else if (threshold.equals(OF_REEVALUATION)) {
      result.setInfo(NOTE, "It turns every label on. \"Supplied test set\" can use another.");
    }
  }

  /** PCut would give the test rows as many labels as the added rows have. */
  static void calibrate(Result result, String option, Instances originals) {
    if (option.startsWith("PCut") && result.getInfo(THRESHOLD) != null) {
      try {
        scoreAt(result, MLEvalUtils.getThreshold(result.predictions, originals, option));
      } catch (Exception e) {
        throw new IllegalStateException(option + " could not be set on the original rows.", e);
      }
      result.setInfo(NOTE, option + " was calibrated on the original rows.");
    }
  }

  private static void scoreAtTheCut(Result result) {
    scoreAt(result, Decides.CUT);
  }

  private static void scoreAt(Result result, String threshold) {
    result.setInfo(THRESHOLD, threshold);
    result.output = Result.getStats(result, result.getInfo("Verbosity"));
  }

  private static boolean isOurs(Classifier part) {
    return part instanceof Decides
        || part instanceof Wrapper
        || part instanceof ResampledClassifier;
  }
}
