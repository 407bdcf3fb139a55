package meka.classifiers.multilabel;

import lcosmeka.Options;
import lcosmeka.meka.CommandLine;
import lcosmeka.meka.Decides;
import lcosmeka.meka.MulanMethod;
import lcosmeka.meka.MulanModel;
import mulan.classifier.lazy.MLkNN;
import weka.core.Capabilities;
import weka.core.Capabilities.Capability;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.OptionMetadata;

/** Mulan's MLkNN. */
public class MulanMLkNN extends AbstractMultiLabelClassifier implements Decides {
  private static final long serialVersionUID = 1L;
  private static final double SMOOTHING = 1;

  private int numNeighbours = 10;
  private MulanModel model;

  public String globalInfo() {
    return "Nearest neighbours, whose votes for each label are weighed by Bayes' rule."
        + MulanMethod.AS_IN_THE_PAPER;
  }

  @OptionMetadata(
      displayName = "numNeighbours",
      description = "The neighbours that vote (default 10).",
      commandLineParamName = "K",
      commandLineParamSynopsis = "-K <int>",
      displayOrder = 1)
  public int getNumNeighbours() {
    return numNeighbours;
  }

  public void setNumNeighbours(int value) {
    numNeighbours = value;
  }

  public String numNeighboursTipText() {
    return Options.tip(this, "K");
  }

  @Override
  public Capabilities getCapabilities() {
    Capabilities capabilities = super.getCapabilities();
    capabilities.disable(Capability.STRING_ATTRIBUTES);
    return capabilities;
  }

  @Override
  public void buildClassifier(Instances data) throws Exception {
    if (data.size() <= numNeighbours || data.checkForStringAttributes()) {
      throw new IllegalArgumentException(
          "MLkNN needs more rows than its "
              + numNeighbours
              + " neighbours, and no string attribute. Lower -K, or put it inside"
              + " meta.TaughtClassifier, which makes numbers of text.");
    }
    model = new MulanModel(new MLkNN(numNeighbours, SMOOTHING), data);
  }

  @Override
  public double[] distributionForInstance(Instance row) throws Exception {
    return model.confidences(row);
  }

  @Override
  public String getModel() {
    return "";
  }

  public static void main(String[] args) {
    CommandLine.run(new MulanMLkNN(), args);
  }
}
