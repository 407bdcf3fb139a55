package lcosmeka.export;

import java.util.Arrays;
import java.util.List;
import lcosmeka.data.Models;
import mulan.classifier.MultiLabelLearner;
import mulan.classifier.lazy.MLkNN;
import weka.core.Instances;

/** A trained Mulan learner, whose rows had the labels last. */
public final class MulanAnswerer implements Answerer {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings("serial") // Mulan's learners are Serializable, though its interface is not.
  private final MultiLabelLearner learner;

  private final Layout layout;

  /** Mulan refuses a single label, so the learner may have one more. */
  private final int labels;

  public MulanAnswerer(MultiLabelLearner learner, Instances header, boolean sparse, int labels) {
    this.learner = learner;
    this.layout = new Layout(header, 0, sparse);
    this.labels = labels;
  }

  @Override
  public Answer answer(double[] features) throws Exception {
    int all = layout.width() - features.length;
    double[] outputs = Models.outputs(learner, List.of(layout.row(features)), all);
    double[] confidences = Arrays.copyOfRange(outputs, all, all + labels);
    boolean[] chosen = new boolean[labels];
    for (int j = 0; j < labels; j++) {
      // At exactly one half, Mulan's MLkNN tosses an unseeded coin.
      chosen[j] = learner instanceof MLkNN ? confidences[j] > 0.5 : outputs[j] == 1;
    }
    return new Answer(chosen, confidences);
  }
}
