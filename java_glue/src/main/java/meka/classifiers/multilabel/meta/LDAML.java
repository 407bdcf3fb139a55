package meka.classifiers.multilabel.meta;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lcosmeka.Options;
import lcosmeka.bridge.Message;
import lcosmeka.data.Columns;
import lcosmeka.meka.CommandLine;
import lcosmeka.meka.Member;
import lcosmeka.meka.Papers;
import lcosmeka.meka.Requests;
import lcosmeka.meka.StringReaders;
import lcosmeka.meka.Traits;
import lcosmeka.meka.Wrapper;
import weka.classifiers.Classifier;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.OptionMetadata;
import weka.core.TechnicalInformation;

/** Predicts the LDA topics of a row's label set, then its labels. */
public class LDAML extends Wrapper {
  private static final long serialVersionUID = 1L;

  private int numTopics = 2;
  private double topicPrior = 0.1;
  private String topicClassifier = "";
  private int trainedTopics;
  private Member topicModel;
  private Member labelModel;

  @Override
  protected String summary() {
    return "Finds the topics of the label sets by latent Dirichlet allocation (LDA). One copy of"
        + " the classifier learns each row's topics, and another its labels from the features and"
        + " the topics. It tunes no threshold; Python's LDAML cuts at 0.5.";
  }

  @Override
  public TechnicalInformation getTechnicalInformation() {
    return Papers.ldaml();
  }

  @OptionMetadata(
      displayName = "numTopics",
      description = "The number of topics (default 2).",
      commandLineParamName = "K",
      commandLineParamSynopsis = "-K <int>",
      displayOrder = 1)
  public int getNumTopics() {
    return numTopics;
  }

  public void setNumTopics(int value) {
    numTopics = value;
  }

  public String numTopicsTipText() {
    return Options.tip(this, "K");
  }

  @OptionMetadata(
      displayName = "topicPrior",
      description =
          "LDA's document prior, between 0 and 1 (default 0.1). With a large one every row has "
              + "every topic.",
      commandLineParamName = "prior",
      commandLineParamSynopsis = "-prior <number>",
      displayOrder = 2)
  public double getTopicPrior() {
    return topicPrior;
  }

  public void setTopicPrior(double value) {
    topicPrior = value;
  }

  public String topicPriorTipText() {
    return Options.tip(this, "prior");
  }

  @OptionMetadata(
      displayName = "topicClassifier",
      description =
          "The MEKA classifier that learns the topics, as in: BR -W SMO. The default is the "
              + "classifier itself, or BR in place of RAkEL.",
      commandLineParamName = "topic-classifier",
      commandLineParamSynopsis = "-topic-classifier <classifier and its options>",
      displayOrder = 3)
  public String getTopicClassifier() {
    return topicClassifier;
  }

  public void setTopicClassifier(String value) {
    topicClassifier = value;
  }

  public String topicClassifierTipText() {
    return Options.tip(this, "topic-classifier");
  }

  @Override
  protected void train(Instances raw, Instances data) throws Exception {
    trainWithTopics(data, ask("topics", Requests.withLabels(data)));
  }

  @Override
  protected boolean partsReadStrings() throws Exception {
    return super.partsReadStrings() && StringReaders.readsStrings(ofTopics());
  }

  private Classifier ofTopics() throws Exception {
    return topicClassifier.isBlank()
        ? Traits.forFewLabels(m_Classifier)
        : Options.create(Classifier.class, topicClassifier, Options::mekaClass);
  }

  @Override
  protected String twin() {
    return "LDAML";
  }

  @Override
  protected List<String> settings() {
    return List.of("n_topics=" + numTopics, "doc_topic_prior=" + topicPrior);
  }

  protected final void trainWithTopics(Instances data, Message plan) throws Exception {
    trainedTopics = numTopics;
    double[][] bits = plan.doubleRows("topic_bits", trainedTopics);
    Instances topics = topicsAsLabels(data, bits);
    topics.setRelationName(plan.texts("topic_relation")[0]);
    topicModel = new Member(ofTopics(), topics);
    labelModel = new Member(m_Classifier, topicsAsFeatures(data, bits));
  }

  @Override
  protected double[] confidences(Instance row) throws Exception {
    Instances alone = Columns.alone(row);
    double[][] bits = new double[1][trainedTopics];
    double[] topics = topicModel.confidences(topicsAsLabels(alone, bits).get(0));
    Arrays.setAll(bits[0], k -> topics[k] >= 0.5 ? 1 : 0);
    return labelModel.confidences(topicsAsFeatures(alone, bits).get(0));
  }

  private Instances topicsAsLabels(Instances data, double[][] bits) {
    int width = data.numAttributes();
    int[] order =
        Columns.join(
            Columns.range(width, width + trainedTopics), Columns.range(data.classIndex(), width));
    return Columns.markLabels(Columns.select(data, topics(data), bits, order), trainedTopics);
  }

  private Instances topicsAsFeatures(Instances data, double[][] bits) {
    int[] order = Columns.range(0, data.numAttributes() + trainedTopics);
    return Columns.markLabels(Columns.select(data, topics(data), bits, order), data.classIndex());
  }

  private List<Attribute> topics(Instances data) {
    return Columns.nominal(
        data,
        2,
        IntStream.rangeClosed(1, trainedTopics)
            .mapToObj(k -> "topic" + k)
            .collect(Collectors.toList()));
  }

  @Override
  protected String trainedModel() {
    return labelModel.getModel();
  }

  public static void main(String[] args) {
    CommandLine.run(new LDAML(), args);
  }
}
