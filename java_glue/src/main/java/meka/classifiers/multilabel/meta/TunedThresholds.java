package meka.classifiers.multilabel.meta;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import lcosmeka.bridge.Message;
import lcosmeka.data.Columns;
import lcosmeka.meka.Member;
import lcosmeka.meka.Papers;
import lcosmeka.meka.Thresholds;
import lcosmeka.meka.TuningWrapper;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.TechnicalInformation;

/** Any MEKA classifier, with each label's threshold set from out-of-fold scores. */
public class TunedThresholds extends TuningWrapper {
  private static final long serialVersionUID = 1L;

  private Member model;

  @Override
  protected String summary() {
    return "Tunes each label's threshold on rows that the classifier has not seen. "
        + "It resamples nothing, which makes it the control for any claim about a sampler.\n\n"
        + SET_THE_THRESHOLD;
  }

  @Override
  public TechnicalInformation getTechnicalInformation() {
    return Papers.thresholds();
  }

  @Override
  protected void train(Instances raw, Instances data) throws Exception {
    Message plan = ask("plan_folds", request(raw));
    int[][] scored = plan.intLists("scored_rows");
    List<double[]> scores = new ArrayList<>();
    for (int fold = 0; fold < scored.length; fold++) {
      Member member = new Member(m_Classifier, planned(data, plan, "training", fold));
      Collections.addAll(scores, member.confidences(Columns.take(data, scored[fold])));
    }
    thresholds = new Thresholds(ask("fold_thresholds", request(raw).put("scores", scores)), data);
    model = new Member(m_Classifier, planned(data, plan, "learned", 0));
  }

  @Override
  protected double[] confidences(Instance row) throws Exception {
    return thresholds.centred(model.confidences(row));
  }

  public static void main(String[] args) {
    evaluation(new TunedThresholds(), args);
  }
}
