package meka.classifiers.multilabel.meta;

import java.util.ArrayList;
import java.util.List;
import lcosmeka.Options;
import lcosmeka.bridge.Message;
import lcosmeka.data.Columns;
import lcosmeka.meka.CommandLine;
import lcosmeka.meka.CoupledLearner;
import lcosmeka.meka.Decides;
import lcosmeka.meka.Requests;
import lcosmeka.meka.StringReaders;
import lcosmeka.meka.Thresholds;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.OptionMetadata;

/** LDAML with, for each label and topic, a multi-class learner on balanced classes. */
public class LDAMLIMB extends LDAML implements Decides {
  private static final long serialVersionUID = 1L;

  private String learner = "weka.classifiers.functions.SMO";
  private boolean fourClasses;

  /** One for each topic, label after label. */
  private CoupledLearner[] coupled;

  private Thresholds thresholds;

  @Override
  protected String summary() {
    return "LDAML for imbalanced labels, with a tuned threshold for each. "
        + "Each label is also learned together with each topic, on classes "
        + "that are undersampled to one size. Its score is the mean of those learners' and "
        + "LDAML's, and its threshold the one with the best F1 on the training rows.\n\n"
        + SET_THE_THRESHOLD;
  }

  @OptionMetadata(
      displayName = "learner",
      description =
          "The Weka classifier that learns a label with a topic (default SMO; FastSMO gives the"
              + " same answers sooner).",
      commandLineParamName = "learner",
      commandLineParamSynopsis = "-learner <classifier and its options>",
      displayOrder = 4)
  public String getLearner() {
    return learner;
  }

  public void setLearner(String value) {
    learner = value;
  }

  public String learnerTipText() {
    return Options.tip(this, "learner");
  }

  @OptionMetadata(
      displayName = "fourClasses",
      description =
          "Keep apart the two classes in which the label is on. By default they are merged.",
      commandLineParamName = "four-classes",
      commandLineParamSynopsis = "-four-classes",
      commandLineParamIsFlag = true,
      displayOrder = 5)
  public boolean getFourClasses() {
    return fourClasses;
  }

  public void setFourClasses(boolean value) {
    fourClasses = value;
  }

  public String fourClassesTipText() {
    return Options.tip(this, "four-classes");
  }

  /** The thresholds that were set, on the scale of the mean scores. */
  public double[] tunedThresholds() {
    return thresholds.values();
  }

  @Override
  protected boolean partsReadStrings() throws Exception {
    return super.partsReadStrings() && StringReaders.readsStrings(coupledTemplate());
  }

  private Classifier coupledTemplate() throws Exception {
    return Options.create(Classifier.class, learner, Options::wekaClass);
  }

  @Override
  protected String twin() {
    return "LDAML-IMB";
  }

  @Override
  protected List<String> settings() {
    return with(super.settings(), "merge_positive=" + !fourClasses);
  }

  @Override
  protected void train(Instances raw, Instances data) throws Exception {
    Classifier template = coupledTemplate();
    Message plan = ask("topics", Requests.withLabels(data));
    trainWithTopics(data, plan);
    int[][] rows = plan.intLists("coupled_rows");
    int[][] classes = plan.intLists("coupled_classes");
    coupled = new CoupledLearner[rows.length];
    for (int i = 0; i < rows.length; i++) {
      coupled[i] = new CoupledLearner(template, Columns.take(data, rows[i]), classes[i]);
    }
    List<double[]> scores = new ArrayList<>();
    for (Instance row : data) {
      scores.add(scores(row));
    }
    Message request = Requests.withLabels(data).put("scores", scores);
    thresholds = new Thresholds(ask("best_f1_thresholds", request), data);
  }

  private double[] scores(Instance row) throws Exception {
    double[] scores = super.confidences(row);
    int topics = coupled.length / scores.length;
    for (int j = 0; j < scores.length; j++) {
      double chances = 0;
      for (int k = 0; k < topics; k++) {
        chances += coupled[j * topics + k].chanceOn(row);
      }
      scores[j] = (scores[j] + chances) / (1 + topics);
    }
    return scores;
  }

  @Override
  protected double[] confidences(Instance row) throws Exception {
    return thresholds.centred(scores(row));
  }

  @Override
  protected String trainedModel() {
    return thresholds.toString();
  }

  public static void main(String[] args) {
    CommandLine.run(new LDAMLIMB(), args);
  }
}
