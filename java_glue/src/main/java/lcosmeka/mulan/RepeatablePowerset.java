package lcosmeka.mulan;

import mulan.classifier.MultiLabelOutput;
import mulan.classifier.transformation.LabelPowerset;
import weka.classifiers.Classifier;
import weka.core.Instance;

/** A label powerset that breaks ties the same way each time, so that RAkEL's answers repeat. */
public class RepeatablePowerset extends LabelPowerset {
  private static final long serialVersionUID = 1L;

  public RepeatablePowerset(Classifier classifier) {
    super(classifier);
  }

  @Override
  protected MultiLabelOutput makePredictionInternal(Instance row) throws Exception {
    setSeed(1);
    return super.makePredictionInternal(row);
  }
}
