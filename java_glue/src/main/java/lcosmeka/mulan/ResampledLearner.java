package lcosmeka.mulan;

import java.util.LinkedHashMap;
import java.util.Map;
import lcosmeka.ResamplingFilter;
import mulan.classifier.MultiLabelLearner;
import mulan.classifier.MultiLabelOutput;
import mulan.classifier.meta.MultiLabelMetaLearner;
import mulan.data.LabelNode;
import mulan.data.LabelsMetaData;
import mulan.data.MultiLabelInstances;
import weka.core.Instance;
import weka.core.TechnicalInformation;
import weka.filters.supervised.instance.LCOS;

/** Resamples the training rows, then trains any Mulan learner on them. */
public class ResampledLearner extends MultiLabelMetaLearner {
  private static final long serialVersionUID = 1L;

  private final ResamplingFilter filter;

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
    baseLearner.build(new MultiLabelInstances(filter.resample(data.getDataSet(), parents), labels));
  }

  @Override
  protected MultiLabelOutput makePredictionInternal(Instance row) throws Exception {
    return baseLearner.makePrediction(row);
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
