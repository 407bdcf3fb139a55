package lcosmeka.meka;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lcosmeka.Options;
import lcosmeka.bridge.Message;
import lcosmeka.bridge.NamedInterpreters;
import lcosmeka.bridge.Python;
import lcosmeka.data.Header;
import lcosmeka.gui.Hosts;
import meka.classifiers.multilabel.BR;
import meka.classifiers.multilabel.ProblemTransformationMethod;
import weka.core.Capabilities;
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
      "With lcos-meka's jar, MEKA's windows and this class's command line score its own decisions."
          + " Anywhere else, give -threshold 0.5.";

  private int seed = 1;
  private String pythonKey;
  private boolean trained;

  /** Null where the classifier is given the rows as they are. */
  private Features features;

  /** Null in the models of releases up to 0.2, which take columns by their position. */
  private Header header;

  protected Wrapper() {
    m_Classifier = new BR();
  }

  protected abstract String summary();

  /** The name of the Python classifier that makes its plan. */
  protected abstract String twin();

  /** Its options as that one's parameters, each as name=value. */
  protected abstract List<String> settings();

  protected static List<String> with(List<String> settings, String... more) {
    return Stream.concat(settings.stream(), Stream.of(more)).collect(Collectors.toList());
  }

  /**
   * @param raw the rows as they were given, from which Python draws the folds
   * @param data the same rows as the classifier takes them
   */
  protected abstract void train(Instances raw, Instances data) throws Exception;

  protected abstract String trainedModel();

  /** Whether all that it trains learn from string attributes themselves. */
  protected boolean partsReadStrings() throws Exception {
    return StringReaders.readsStrings(m_Classifier);
  }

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
    return NamedInterpreters.pathOf(pythonKey);
  }

  public void setPython(String value) {
    pythonKey = NamedInterpreters.keyOf(value);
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
    Hosts.trains();
    trained = false;
    Member.checkMultiLabel(m_Classifier);
    Requests.checkLabelCount(data);
    features = null;
    if (Features.areNeededFor(data) && !partsReadStrings()) {
      features = new Features(data, Requests.labelColumns(data), "", getPython());
    }
    header = features == null ? new Header(data) : new Header(data, features.inputs());
    train(data, features == null ? data : features.encodedTraining(data));
    trained = true;
  }

  @Override
  public final synchronized double[] distributionForInstance(Instance row) throws Exception {
    if (!trained) {
      throw new IllegalStateException(getClass().getSimpleName() + " has not been trained.");
    }
    Instance own = header == null ? row : header.conformed(row);
    double[] confidences = confidences(features == null ? own : features.encoded(own, getPython()));
    return header == null ? confidences : header.inOrderOf(row, confidences);
  }

  @Override
  public final String getModel() {
    if (!trained) {
      return "";
    }
    return features == null ? trainedModel() : features + "\n\n" + trainedModel();
  }

  @Override
  public Capabilities getCapabilities() {
    return Features.addedTo(super.getCapabilities());
  }

  protected final Message ask(String operation, Message request) throws Exception {
    request
        .put("wrapper", twin())
        .put("settings", settings().toArray(new String[0]))
        .put("seed", new int[] {seed});
    return Python.ask(operation, request, getPython());
  }
}
