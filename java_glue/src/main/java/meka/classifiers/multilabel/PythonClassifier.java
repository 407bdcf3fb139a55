package meka.classifiers.multilabel;

import lcosmeka.Options;
import lcosmeka.bridge.Message;
import lcosmeka.bridge.NamedInterpreters;
import lcosmeka.bridge.Python;
import lcosmeka.data.Cells;
import lcosmeka.data.Tables;
import lcosmeka.gui.Hosts;
import lcosmeka.meka.CommandLine;
import lcosmeka.meka.Decides;
import lcosmeka.meka.Papers;
import lcosmeka.meka.PythonModel;
import lcosmeka.meka.Requests;
import lcosmeka.meka.Wrapper;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.OptionMetadata;
import weka.core.TechnicalInformation;
import weka.core.TechnicalInformationHandler;

/**
 * Any learner of the Python registry, by name.
 *
 * <p>Saved models hold the fields of this class: add fields, but rename and retype none.
 */
public class PythonClassifier extends AbstractMultiLabelClassifier
    implements Decides, TechnicalInformationHandler {
  private static final long serialVersionUID = 1L;

  private String learner = "auto";
  private String ignore = "";
  private int seed = 1;
  private String pythonKey;
  private PythonModel model;

  @Override
  public String globalInfo() {
    return "Trains any learner of lcos-meka in Python. The "
        + "default, auto, blends a few learners and tunes a threshold for each label. A saved "
        + "model needs Python to predict.\n\n"
        + Wrapper.SET_THE_THRESHOLD
        + "\n\n"
        + getTechnicalInformation();
  }

  @Override
  public TechnicalInformation getTechnicalInformation() {
    return Papers.scikitLearn();
  }

  @OptionMetadata(
      displayName = "learner",
      description =
          "auto (default), or any learner that lcos-meka compare takes, with any parameters, as in"
              + " FastMLkNN(k_neighbors=5)."
              + Options.RUNS_CODE,
      commandLineParamName = "learner",
      commandLineParamSynopsis = "-learner <name>",
      displayOrder = 1)
  public String getLearner() {
    return learner;
  }

  public void setLearner(String value) {
    learner = value;
  }

  public String learnerTipText() {
    return Options.tip(this, "learner");
  }

  @OptionMetadata(
      displayName = "ignore",
      description = "Names, with commas, of columns such as IDs that are not to be learned from.",
      commandLineParamName = "ignore",
      commandLineParamSynopsis = "-ignore <names>",
      displayOrder = 2)
  public String getIgnore() {
    return ignore;
  }

  public void setIgnore(String value) {
    ignore = value;
  }

  public String ignoreTipText() {
    return Options.tip(this, "ignore");
  }

  @OptionMetadata(
      displayName = "seed",
      description = Options.SEED,
      commandLineParamName = "S",
      commandLineParamSynopsis = "-S <int>",
      displayOrder = 3)
  public int getSeed() {
    return seed;
  }

  public void setSeed(int value) {
    seed = value;
  }

  public String seedTipText() {
    return Options.tip(this, "S");
  }

  @OptionMetadata(
      displayName = "python",
      description = Options.PYTHON,
      commandLineParamName = "python",
      commandLineParamSynopsis = "-python <path>",
      displayOrder = 4)
  public String getPython() {
    return NamedInterpreters.pathOf(pythonKey);
  }

  public void setPython(String value) {
    pythonKey = NamedInterpreters.keyOf(value);
  }

  public String pythonTipText() {
    return Options.tip(this, "python");
  }

  @Override
  public void buildClassifier(Instances data) throws Exception {
    Hosts.trains();
    model = null;
    Requests.checkLabelCount(data);
    Message request =
        Tables.toMessage(Cells.withDatesInUtc(data))
            .put("learner", learner)
            .put("ignore", ignore)
            .put("seed", new int[] {seed});
    model = new PythonModel(Python.ask("train", request, getPython()), data);
  }

  @Override
  public double[] distributionForInstance(Instance row) throws Exception {
    if (model == null) {
      throw new IllegalStateException("PythonClassifier has not been trained.");
    }
    return model.confidences(row, getPython());
  }

  @Override
  public String getModel() {
    return model == null ? "" : model.toString();
  }

  public static void main(String[] args) {
    CommandLine.run(new PythonClassifier(), args);
  }
}
