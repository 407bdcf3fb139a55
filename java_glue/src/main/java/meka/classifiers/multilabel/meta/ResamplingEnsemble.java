package meka.classifiers.multilabel.meta;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import lcosmeka.Options;
import lcosmeka.bridge.Message;
import lcosmeka.data.Columns;
import lcosmeka.meka.Member;
import lcosmeka.meka.Papers;
import lcosmeka.meka.Requests;
import lcosmeka.meka.Thresholds;
import lcosmeka.meka.TuningWrapper;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.OptionMetadata;
import weka.core.TechnicalInformation;
import weka.filters.supervised.instance.LCOS;
import weka.filters.supervised.instance.MultiLabelResample;

/** Any MEKA classifier, trained on several resamplings, with tuned thresholds. */
public class ResamplingEnsemble extends TuningWrapper {
  private static final long serialVersionUID = 1L;

  private int numMembers = 15;
  private String samplers = "";
  private Member[] members;

  @Override
  protected String summary() {
    return "Averages copies of a classifier that are trained on light resamplings, and tunes "
        + "each label's threshold. Each copy trains on all"
        + " folds but one, and its scores of that one set the thresholds.\n\n"
        + SET_THE_THRESHOLD;
  }

  @Override
  public TechnicalInformation getTechnicalInformation() {
    TechnicalInformation papers = Papers.resamplingEnsembles();
    papers.add(new LCOS().getTechnicalInformation());
    return papers;
  }

  @OptionMetadata(
      displayName = "numMembers",
      description = "The members, and so the classifiers to train (default 15).",
      commandLineParamName = "I",
      commandLineParamSynopsis = "-I <int>",
      displayOrder = 1)
  public int getNumMembers() {
    return numMembers;
  }

  public void setNumMembers(int value) {
    numMembers = value;
  }

  public String numMembersTipText() {
    return Options.tip(this, "I");
  }

  @OptionMetadata(
      displayName = "samplers",
      description =
          "The samplers that the members use in turn, as in: mlsol, lcos(k_neighbors=3). The default is"
              + " a light extended LCOS, and MLSOL."
              + Options.RUNS_CODE,
      commandLineParamName = "samplers",
      commandLineParamSynopsis = "-samplers <names>",
      displayOrder = 2)
  public String getSamplers() {
    return samplers;
  }

  public void setSamplers(String value) {
    samplers = value;
  }

  public String samplersTipText() {
    return Options.tip(this, "samplers");
  }

  @Override
  protected Message request(Instances data) {
    return super.request(data)
        .put("n_estimators", new int[] {numMembers})
        .put("samplers", samplers);
  }

  @Override
  protected void train(Instances raw, Instances data) throws Exception {
    Message plan = ask("plan_members", request(raw));
    int[][] scored = plan.intLists("scored_rows");
    members = new Member[scored.length];
    List<double[]> scores = new ArrayList<>();
    for (int m = 0; m < members.length; m++) {
      MultiLabelResample filter = new MultiLabelResample();
      filter.setSampler(plan.texts("samplers")[m]);
      filter.setSeed(plan.ints("sampler_seeds")[m]);
      filter.setPython(getPython());
      Instances rows = planned(data, plan, "training", m);
      members[m] = new Member(m_Classifier, filter.resample(rows, Requests.flatLabels(data)));
      Collections.addAll(scores, members[m].confidences(Columns.take(data, scored[m])));
    }
    thresholds = new Thresholds(ask("member_thresholds", request(raw).put("scores", scores)), data);
  }

  @Override
  protected double[] confidences(Instance row) throws Exception {
    double[] sums = new double[row.classIndex()];
    for (Member member : members) {
      double[] confidences = member.confidences(row);
      Arrays.setAll(sums, j -> sums[j] + confidences[j]);
    }
    return thresholds.centred(Arrays.stream(sums).map(sum -> sum / members.length).toArray());
  }

  public static void main(String[] args) {
    evaluation(new ResamplingEnsemble(), args);
  }
}
