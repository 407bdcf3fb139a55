package lcosmeka.meka;

import lcosmeka.Options;
import meka.classifiers.multilabel.ProblemTransformationMethod;
import mulan.classifier.MultiLabelLearner;
import weka.classifiers.functions.SMO;
import weka.core.Instance;
import weka.core.Instances;

/** One of Mulan's transformations as a MEKA classifier, over SMO as in the LCOS paper. */
public abstract class MulanMethod extends ProblemTransformationMethod implements Decides {
  private static final long serialVersionUID = 1L;

  public static final String AS_IN_THE_PAPER =
      " It is Mulan's own, set up as in the LCOS paper, and gives the labels that Mulan chooses.\n\n"
          + Wrapper.SET_THE_THRESHOLD;

  private MulanModel model;

  protected MulanMethod() {
    m_Classifier = new SMO();
  }

  protected abstract MultiLabelLearner learner();

  @Override
  protected String defaultClassifierString() {
    return SMO.class.getName();
  }

  @Override
  public String classifierTipText() {
    return "The Weka classifier to train. FastSMO gives the answers of SMO far sooner.";
  }

  @Override
  public void setOptions(String[] options) throws Exception {
    super.setOptions(Options.withFullNames(options));
  }

  @Override
  public void buildClassifier(Instances data) throws Exception {
    testCapabilities(data);
    model = new MulanModel(learner(), data);
  }

  @Override
  public double[] distributionForInstance(Instance row) throws Exception {
    return model.confidences(row);
  }
}
