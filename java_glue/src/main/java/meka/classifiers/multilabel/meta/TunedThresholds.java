package meka.classifiers.multilabel.meta;

import java.util.List;
import lcosmeka.meka.CommandLine;
import lcosmeka.meka.Member;
import lcosmeka.meka.Papers;
import lcosmeka.meka.Step;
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
  protected String twin() {
    return "Thresholds";
  }

  @Override
  protected void train(Instances raw, Instances data) throws Exception {
    List<Step> folds = plan("members", raw);
    Step last = folds.remove(folds.size() - 1);
    tune(folds, data, member -> {});
    model = new Member(m_Classifier, last.training(data, getPython()));
  }

  @Override
  protected double[] confidences(Instance row) throws Exception {
    return thresholds.centred(model.confidences(row));
  }

  public static void main(String[] args) {
    CommandLine.run(new TunedThresholds(), args);
  }
}
