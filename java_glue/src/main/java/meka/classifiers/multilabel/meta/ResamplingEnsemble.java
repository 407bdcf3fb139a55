package meka.classifiers.multilabel.meta;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import lcosmeka.Options;
import lcosmeka.meka.CommandLine;
import lcosmeka.meka.Member;
import lcosmeka.meka.Papers;
import lcosmeka.meka.TuningWrapper;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.OptionMetadata;
import weka.core.TechnicalInformation;
import weka.filters.supervised.instance.LCOS;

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
  protected String twin() {
    return "Ensemble";
  }

  @Override
  protected List<String> settings() {
    String names = samplers.strip();
    String list = names.startsWith("[") ? names : "[" + names + "]";
    return with(
        super.settings(),
        "n_estimators=" + numMembers,
        "samplers=" + (names.isEmpty() ? "none" : list));
  }

  @Override
  protected void train(Instances raw, Instances data) throws Exception {
    List<Member> trained = new ArrayList<>();
    tune(plan("members", raw), data, trained::add);
    members = trained.toArray(new Member[0]);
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
    CommandLine.run(new ResamplingEnsemble(), args);
  }
}
