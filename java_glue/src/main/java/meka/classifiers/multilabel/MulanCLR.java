package meka.classifiers.multilabel;

import lcosmeka.meka.CommandLine;
import lcosmeka.meka.MulanMethod;
import lcosmeka.mulan.PaperLearners;
import mulan.classifier.MultiLabelLearner;

/** Mulan's CLR. */
public class MulanCLR extends MulanMethod {
  private static final long serialVersionUID = 1L;

  @Override
  public String globalInfo() {
    return "Calibrated label ranking: a classifier for each pair of labels, whose votes rank them."
        + AS_IN_THE_PAPER;
  }

  @Override
  protected MultiLabelLearner learner() {
    return PaperLearners.over(m_Classifier, "CLR");
  }

  public static void main(String[] args) {
    CommandLine.run(new MulanCLR(), args);
  }
}
