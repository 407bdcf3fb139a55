package lcosmeka.export;

import java.io.Serializable;
import java.util.Arrays;
import lcosmeka.meka.Hints;
import lcosmeka.meka.Thresholds;

/**
 * A trained model over numbers and nominals, which answers as the Python class that it was made of.
 *
 * <p>Saved models hold the fields of this package: add fields, but rename and retype none.
 */
public interface Answerer extends Serializable {
  Answer answer(double[] features) throws Exception;

  /** The labels that are chosen, and each label's confidence. */
  final class Answer {
    final boolean[] chosen;
    final double[] confidences;

    Answer(boolean[] chosen, double[] confidences) {
      this.chosen = chosen;
      this.confidences = confidences;
    }

    /** MEKA has only confidences, so those of the chosen labels are raised to at least 0.5. */
    public double[] forMeka() {
      double[] result = new double[chosen.length];
      Arrays.setAll(result, j -> Thresholds.agreeing(confidences[j], chosen[j]));
      return result;
    }
  }

  /** The mean confidence of one or more members, cut at each label's threshold. */
  final class Tuned implements Answerer {
    private static final long serialVersionUID = 1L;

    private final Answerer[] members;
    private final double[] thresholds;

    public Tuned(Answerer[] members, double[] thresholds) {
      this.members = members.clone();
      this.thresholds = thresholds.clone();
    }

    @Override
    public Answer answer(double[] features) throws Exception {
      double[] means = new double[thresholds.length];
      for (Answerer member : members) {
        double[] confidences = member.answer(features).confidences;
        Arrays.setAll(means, j -> means[j] + confidences[j]);
      }
      boolean[] chosen = new boolean[means.length];
      for (int j = 0; j < means.length; j++) {
        means[j] /= members.length;
        chosen[j] = means[j] > thresholds[j];
      }
      return new Answer(chosen, means);
    }
  }

  /** A taught learner, which takes hints after the features. */
  final class Hinted implements Answerer {
    private static final long serialVersionUID = 1L;

    private final Hints hints;
    private final Answerer learner;

    public Hinted(Hints hints, Answerer learner) {
      this.hints = hints;
      this.learner = learner;
    }

    @Override
    public Answer answer(double[] features) throws Exception {
      return learner.answer(hints.beside(features));
    }
  }

  /** LDAML, whose learner of the labels takes the predicted topics after the features. */
  final class WithTopics implements Answerer {
    private static final long serialVersionUID = 1L;

    private final Answerer ofTopics;
    private final Answerer ofLabels;

    public WithTopics(Answerer ofTopics, Answerer ofLabels) {
      this.ofTopics = ofTopics;
      this.ofLabels = ofLabels;
    }

    @Override
    public Answer answer(double[] features) throws Exception {
      boolean[] topics = ofTopics.answer(features).chosen;
      double[] values = Arrays.copyOf(features, features.length + topics.length);
      for (int k = 0; k < topics.length; k++) {
        values[features.length + k] = topics[k] ? 1 : 0;
      }
      return ofLabels.answer(values);
    }
  }
}
