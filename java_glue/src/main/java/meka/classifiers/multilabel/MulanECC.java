package meka.classifiers.multilabel;

import lcosmeka.Options;
import lcosmeka.meka.CommandLine;
import lcosmeka.meka.MulanMethod;
import lcosmeka.mulan.PaperLearners;
import mulan.classifier.MultiLabelLearner;
import weka.core.OptionMetadata;

/** Mulan's ECC. */
public class MulanECC extends MulanMethod {
  private static final long serialVersionUID = 1L;

  private int numChains = 10;

  @Override
  public String globalInfo() {
    return "An ensemble of classifier chains, each on a bag of the rows and in a random order."
        + AS_IN_THE_PAPER;
  }

  @OptionMetadata(
      displayName = "numChains",
      description = "The chains (default 10).",
      commandLineParamName = "I",
      commandLineParamSynopsis = "-I <int>",
      displayOrder = 1)
  public int getNumChains() {
    return numChains;
  }

  public void setNumChains(int value) {
    numChains = value;
  }

  public String numChainsTipText() {
    return Options.tip(this, "I");
  }

  @Override
  protected MultiLabelLearner learner() {
    return PaperLearners.over(m_Classifier, "ECC", numChains);
  }

  public static void main(String[] args) {
    CommandLine.run(new MulanECC(), args);
  }
}
