package lcosmeka.meka;

import lcosmeka.Options;
import lcosmeka.bridge.Message;
import lcosmeka.bridge.Python;
import meka.classifiers.multilabel.BR;
import meka.classifiers.multilabel.ProblemTransformationMethod;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.OptionMetadata;
import weka.core.TechnicalInformationHandler;

/**
 * A MEKA classifier that trains copies of another in Java, to a plan that Python makes. Once
 * trained it needs no Python.
 *
 * <p>Saved models hold the fields of this class and its subclasses: add fields, but rename and
 * retype none.
 */
public abstract class Wrapper extends ProblemTransformationMethod
    implements TechnicalInformationHandler {
  private static final long serialVersionUID = 1L;

  public static final String SET_THE_THRESHOLD =
      "The Explorer and Experimenter that lcos-meka opens score its own decisions, with nothing to"
          + " set. Any other MEKA needs -threshold 0.5, where each label's threshold is moved.";

  private int seed = 1;
  private String python = "";
  private boolean trained;

  protected Wrapper() {
    m_Classifier = new BR();
  }

  protected abstract String summary();

  protected abstract void train(Instances data) throws Exception;

  protected abstract double[] confidences(Instance row) throws Exception;

  @Override
  public String globalInfo() {
    return summary() + "\n\n" + getTechnicalInformation();
  }

  @Override
  protected String defaultClassifierString() {
    return BR.class.getName();
  }

  @Override
  public String classifierTipText() {
    return "The multi-label classifier to train: any of MEKA's.";
  }

  @OptionMetadata(
      displayName = "seed",
      description = Options.SEED,
      commandLineParamName = "S",
      commandLineParamSynopsis = "-S <int>",
      displayOrder = 20)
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
      displayOrder = 21)
  public String getPython() {
    return python;
  }

  public void setPython(String value) {
    python = value;
  }

  public String pythonTipText() {
    return Options.tip(this, "python");
  }

  @Override
  public void setOptions(String[] options) throws Exception {
    super.setOptions(Options.withFullNames(options));
  }

  @Override
  public final void buildClassifier(Instances data) throws Exception {
    trained = false;
    Member.checkMultiLabel(m_Classifier);
    Requests.checkLabelCount(data);
    train(data);
    trained = true;
  }

  @Override
  public final synchronized double[] distributionForInstance(Instance row) throws Exception {
    if (!trained) {
      throw new IllegalStateException(getClass().getSimpleName() + " has not been trained.");
    }
    return confidences(row);
  }

  protected final Message ask(String operation, Message request) throws Exception {
    return Python.ask(operation, request.put("seed", new int[] {seed}), python);
  }
}
