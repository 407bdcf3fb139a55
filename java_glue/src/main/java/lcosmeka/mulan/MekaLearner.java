package lcosmeka.mulan;

import lcosmeka.data.Columns;
import lcosmeka.data.RowCache;
import lcosmeka.meka.Member;
import lcosmeka.meka.Papers;
import mulan.classifier.MultiLabelLearnerBase;
import mulan.classifier.MultiLabelOutput;
import mulan.data.MultiLabelInstances;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.TechnicalInformation;
import weka.core.TechnicalInformationHandler;

/** Any MEKA classifier as a Mulan learner. The labels may be in any columns. */
public class MekaLearner extends MultiLabelLearnerBase {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings("serial") // Weka's classifiers are Serializable, though its interface is not.
  private final Classifier classifier;

  private Member model;

  /** Rows stay together in one data set, so that a classifier can ask Python for all at once. */
  private transient RowCache<Instance> reordered;

  public MekaLearner(Classifier classifier) {
    this.classifier = classifier;
  }

  public Classifier getClassifier() {
    return classifier;
  }

  @Override
  protected void buildInternal(MultiLabelInstances data) throws Exception {
    reordered = null;
    model = new Member(classifier, withLabelsFirst(data.getDataSet()));
  }

  @Override
  protected synchronized MultiLabelOutput makePredictionInternal(Instance row) throws Exception {
    if (reordered == null) {
      reordered = new RowCache<>(labelIndices);
    }
    double[] confidences = model.confidences(reordered.answer(row, this::withLabelsFirst));
    return new MultiLabelOutput(confidences, 0.5);
  }

  private Instances withLabelsFirst(Instances data) {
    int[] order = Columns.join(labelIndices, featureIndices);
    return Columns.markLabels(Columns.select(data, order), numLabels);
  }

  @Override
  public TechnicalInformation getTechnicalInformation() {
    return classifier instanceof TechnicalInformationHandler
        ? ((TechnicalInformationHandler) classifier).getTechnicalInformation()
        : Papers.meka();
  }

  @Override
  public String globalInfo() {
    return "Trains a MEKA classifier, and predicts the labels whose confidence reaches 0.5.";
  }
}
