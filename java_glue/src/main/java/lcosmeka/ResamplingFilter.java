package lcosmeka;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import lcosmeka.bridge.Message;
import lcosmeka.bridge.NamedInterpreters;
import lcosmeka.bridge.Python;
import lcosmeka.data.PlannedRows;
import lcosmeka.data.Rows;
import lcosmeka.data.Tables;
import lcosmeka.gui.Hosts;
import weka.core.Capabilities;
import weka.core.Capabilities.Capability;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.OptionMetadata;
import weka.core.Utils;
import weka.core.WeightedAttributesHandler;
import weka.core.WeightedInstancesHandler;
import weka.filters.SimpleBatchFilter;
import weka.filters.SupervisedFilter;

/**
 * A filter whose first batch is resampled in Python. Later batches pass unchanged, so a saved model
 * predicts without Python.
 *
 * <p>It is not {@code Randomizable}, or FilteredClassifier would overwrite its seed. Saved models
 * hold the fields of this class and its subclasses: add fields, but rename and retype none.
 */
public abstract class ResamplingFilter extends SimpleBatchFilter
    implements SupervisedFilter, WeightedInstancesHandler, WeightedAttributesHandler {
  private static final long serialVersionUID = 1L;

  protected static final String LEAK_WARNING =
      "Resampled rows are for training only. To cross-validate, put the filter inside"
          + " meka.classifiers.multilabel.meta.ResampledClassifier.";

  private int seed = 1;
  private String labels = "";
  private String ignore = "";
  private String parameters = "";
  private String pythonKey;

  /** The relation's name without the mark of resampled data, while the first batch is fetched. */
  private transient String laterRelation;

  /** The sampler's name in the Python registry. */
  protected abstract String samplerName();

  /** NAME=VALUE pairs for the options of the subclass. */
  protected List<String> settings() {
    return List.of();
  }

  @OptionMetadata(
      displayName = "seed",
      description = Options.SEED,
      commandLineParamName = "S",
      commandLineParamSynopsis = "-S <int>",
      displayOrder = 10)
  public int getSeed() {
    return seed;
  }

  public void setSeed(int value) {
    seed = value;
  }

  public String seedTipText() {
    return tip("S");
  }

  @OptionMetadata(
      displayName = "labels",
      description =
          "The label columns: a count (negative if they come last), names with commas, or a Mulan"
              + " XML file (default: the -C in the relation's name).",
      commandLineParamName = "labels",
      commandLineParamSynopsis = "-labels <count|names|file>",
      displayOrder = 11)
  public String getLabels() {
    return labels;
  }

  public void setLabels(String value) {
    labels = value;
  }

  public String labelsTipText() {
    return tip("labels");
  }

  @OptionMetadata(
      displayName = "ignore",
      description = "Names, with commas, of columns such as IDs that stay out of the distances.",
      commandLineParamName = "ignore",
      commandLineParamSynopsis = "-ignore <names>",
      displayOrder = 12)
  public String getIgnore() {
    return ignore;
  }

  public void setIgnore(String value) {
    ignore = value;
  }

  public String ignoreTipText() {
    return tip("ignore");
  }

  @OptionMetadata(
      displayName = "parameters",
      description =
          "Parameters of the Python sampler, with spaces between, such as: k_neighbors=3"
              + " n_new_rows=500",
      commandLineParamName = "parameters",
      commandLineParamSynopsis = "-parameters <name=value ...>",
      displayOrder = 13)
  public String getParameters() {
    return parameters;
  }

  public void setParameters(String value) {
    parameters = value;
  }

  public String parametersTipText() {
    return tip("parameters");
  }

  @OptionMetadata(
      displayName = "python",
      description = Options.PYTHON,
      commandLineParamName = "python",
      commandLineParamSynopsis = "-python <path>",
      displayOrder = 14)
  public String getPython() {
    return NamedInterpreters.pathOf(pythonKey);
  }

  public void setPython(String value) {
    pythonKey = NamedInterpreters.keyOf(value);
  }

  public String pythonTipText() {
    return tip("python");
  }

  /** An option's description, for the tools that look for a TipText method. */
  protected final String tip(String flag) {
    return Options.tip(this, flag);
  }

  @Override
  public Capabilities getCapabilities() {
    Capabilities result = super.getCapabilities();
    result.enable(Capability.NO_CLASS); // The class says nothing about the labels.
    return result;
  }

  @Override
  protected Instances determineOutputFormat(Instances inputFormat) {
    return new Instances(inputFormat, 0);
  }

  @Override
  protected void setOutputFormat(Instances format) {
    super.setOutputFormat(format);
    if (format != null) { // Weka appended the filter's name, after which MEKA cannot read -C.
      outputFormatPeek().setRelationName(format.relationName());
    }
  }

  @Override
  protected Instances process(Instances instances) throws Exception {
    if (isFirstBatchDone()) {
      return instances;
    }
    Message reply = ask(instances, Map.of());
    Instances resampled = apply(reply, instances);
    outputFormatPeek().setRelationName(resampled.relationName());
    laterRelation = reply.texts("later_relation")[0];
    Hosts.resampled(this, instances, resampled);
    return resampled;
  }

  /** All batches share one output format, and only the first was resampled. */
  @Override
  public Instance output() {
    Instance row = super.output();
    if (laterRelation != null && numPendingOutput() == 0) {
      outputFormatPeek().setRelationName(laterRelation);
      laterRelation = null;
    }
    return row;
  }

  /** The command line, also under weka.Run. */
  @Override
  public void run(Object filter, String[] options) {
    FilterCommand.run((ResamplingFilter) filter, options);
  }

  /**
   * Resamples the rows that a learner is to be trained on.
   *
   * @param parents for each label's name, its parent's in a hierarchy, or else "". It counts before
   *     the labels option, unless it is empty.
   */
  public final Instances resample(Instances data, Map<String, String> parents) throws Exception {
    Message reply = ask(data, parents);
    return new PlannedRows(apply(reply, data), reply.bytes("kinship"));
  }

  private Message ask(Instances data, Map<String, String> parents) throws Exception {
    List<String> settings = new ArrayList<>(settings());
    Collections.addAll(settings, Utils.splitOptions(parameters));
    Message request =
        Tables.toMessage(data)
            .put("sampler", samplerName())
            .put("settings", settings.toArray(new String[0]))
            .put("seed", new int[] {seed})
            .put("labels", labels)
            .put("ignore", ignore);
    if (!parents.isEmpty()) {
      request.put("label_names", parents.keySet().toArray(new String[0]));
      request.put("label_parents", parents.values().toArray(new String[0]));
    }
    Message reply = Python.ask("resample", request, getPython());
    for (String note : reply.texts(getDebug() ? "notes" : "warnings")) {
      System.err.println(getClass().getSimpleName() + ": " + note);
    }
    return reply;
  }

  /** Original rows are copied, never rebuilt, so nothing in them can be damaged. */
  private static Instances apply(Message reply, Instances data) {
    Instances result = new Instances(data, 0);
    result.setRelationName(reply.texts("relation")[0]);
    for (int row : reply.ints("kept_rows")) {
      result.add(data.instance(row));
    }
    int[] rows = reply.ints("changed_rows");
    for (int i = 0; i < rows.length; i++) {
      int column = reply.ints("changed_columns")[i];
      result.instance(rows[i]).setValue(column, reply.doubles("changed_cells").get(i));
    }
    Rows.addTo(result, reply);
    return result;
  }
}
