package meka.classifiers.multilabel;

import lcosmeka.Options;
import lcosmeka.meka.CommandLine;
import lcosmeka.meka.MulanMethod;
import lcosmeka.mulan.PaperLearners;
import mulan.classifier.MultiLabelLearner;
import weka.core.OptionMetadata;

/** Mulan's HOMER. */
public class MulanHOMER extends MulanMethod {
  private static final long serialVersionUID = 1L;

  private int numClusters = 3;

  @Override
  public String globalInfo() {
    return "A hierarchy of balanced clusters of labels, with binary relevance at each node."
        + AS_IN_THE_PAPER;
  }

  @OptionMetadata(
      displayName = "numClusters",
      description = "The branches at each node of the hierarchy (default 3).",
      commandLineParamName = "K",
      commandLineParamSynopsis = "-K <int>",
      displayOrder = 1)
  public int getNumClusters() {
    return numClusters;
  }

  public void setNumClusters(int value) {
    numClusters = value;
  }

  public String numClustersTipText() {
    return Options.tip(this, "K");
  }

  @Override
  protected MultiLabelLearner learner() {
    return PaperLearners.over(m_Classifier, "HOMER", numClusters);
  }

  public static void main(String[] args) {
    CommandLine.run(new MulanHOMER(), args);
  }
}
