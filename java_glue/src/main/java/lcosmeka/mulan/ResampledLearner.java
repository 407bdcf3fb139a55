package lcosmeka.mulan;

import java.util.LinkedHashMap;
import java.util.Map;
import lcosmeka.ResamplingFilter;
import lcosmeka.meka.Features;
import lcosmeka.meka.StringReaders;
import mulan.classifier.MultiLabelLearner;
import mulan.classifier.MultiLabelOutput;
import mulan.classifier.meta.MultiLabelMetaLearner;
import mulan.classifier.transformation.TransformationBasedMultiLabelLearner;
import mulan.data.LabelNode;
import mulan.data.LabelsMetaData;
import mulan.data.MultiLabelInstances;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.TechnicalInformation;
import weka.filters.Filter;
import weka.filters.supervised.instance.LCOS;

/** Resamples the training rows, then trains any Mulan learner on them. */
public class ResampledLearner extends MultiLabelMetaLearner {
  private static final long serialVersionUID = 1L;

  private final ResamplingFilter filter;

  /** Null where the learner is given the columns as they are. */
  private Features features;

  public ResampledLearner(MultiLabelLearner learner) {
    this(learner, new LCOS());
  }

  /** The labels and their hierarchy come from the training set, not from the filter's option. */
  public ResampledLearner(MultiLabelLearner learner, ResamplingFilter filter) {
    super(learner);
    this.filter = filter;
  }

  @Override
  protected void buildInternal(MultiLabelInstances data) throws Exception {
    LabelsMetaData labels = data.getLabelsMetaData();
    Map<String, String> parents = new LinkedHashMap<>();
    for (String name : labels.getLabelNames()) {
      LabelNode node = labels.getLabelNode(name);
      parents.put(name, node.hasParent() ? node.getParent().getName() : "");
    }
    features = null;
    ResamplingFilter fresh = (ResamplingFilter) Filter.makeCopy(filter);
    Instances rows = data.getDataSet();
    if (Features.areNeededFor(rows) && !readsStrings(baseLearner)) {
      features = new Features(rows, labelIndices, filter.getIgnore(), filter.getPython());
      rows = features.encodedTraining(rows);
      fresh.setIgnore("");
    }
    baseLearner.build(new MultiLabelInstances(fresh.resample(rows, parents), labels));
  }

  private static boolean readsStrings(MultiLabelLearner learner) throws Exception {
    if (learner instanceof TransformationBasedMultiLabelLearner) {
      StringReaders.checkLearnsFromNumbers(
          ((TransformationBasedMultiLabelLearner) learner).getBaseClassifier());
    }
    return learner instanceof MekaLearner
        && StringReaders.readsStrings(((MekaLearner) learner).getClassifier());
  }

  @Override
  protected MultiLabelOutput makePredictionInternal(Instance row) throws Exception {
    return baseLearner.makePrediction(
        features == null ? row : features.encoded(row, filter.getPython()));
  }

  @Override
  public TechnicalInformation getTechnicalInformation() {
    return new LCOS().getTechnicalInformation();
  }

  @Override
  public String globalInfo() {
    return "Trains a multi-label learner on resampled rows.";
  }
}
