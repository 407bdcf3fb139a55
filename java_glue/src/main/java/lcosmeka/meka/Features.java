package lcosmeka.meka;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import lcosmeka.bridge.Message;
import lcosmeka.bridge.Python;
import lcosmeka.data.Cells;
import lcosmeka.data.Columns;
import lcosmeka.data.PlannedRows;
import lcosmeka.data.RowCache;
import lcosmeka.data.Tables;
import lcosmeka.features.FeatureStep;
import weka.core.Attribute;
import weka.core.Capabilities;
import weka.core.Capabilities.Capability;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/**
 * Rows whose string and date attributes have become numbers. Labels that are first stay first, and
 * others come last.
 *
 * <p>Saved models hold the fields of this class: add fields, but rename and retype none.
 */
public final class Features implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int[] labels;
  private final String note;

  /** Null in the models of releases up to 0.2, which have the three fields below instead. */
  private final FeatureStep fitted;

  /** The step as Python stores it, and its digest; or else the columns that stay. */
  private byte[] step;

  private String digest;
  private int[] kept;

  private final transient byte[] trainingKinship;
  private transient RowCache<Instance> encodedRows;

  public static boolean areNeededFor(Instances data) {
    return data.checkForStringAttributes() || data.checkForAttributeType(Attribute.DATE);
  }

  /** The capabilities of a wrapper, given those of what it wraps. */
  public static Capabilities addedTo(Capabilities capabilities) {
    capabilities.enable(Capability.STRING_ATTRIBUTES);
    capabilities.enable(Capability.DATE_ATTRIBUTES);
    return capabilities;
  }

  /**
   * Has Python fit the step to these rows alone.
   *
   * @param labels the label columns
   * @param ignore names, with commas, of columns to leave out
   */
  public Features(Instances training, int[] labels, String ignore, String python) throws Exception {
    this.labels = Arrays.stream(labels).sorted().toArray();
    Message request = request(Cells.withDatesInUtc(training)).put("ignore", ignore);
    Message reply = Python.ask("fit_features", request, python);
    note = String.join("\n", reply.texts("notes"));
    trainingKinship = reply.bytes("kinship");
    fitted = new FeatureStep(reply);
  }

  /** By a step that was fitted elsewhere. */
  public Features(FeatureStep fitted, int[] labels) {
    this.fitted = fitted;
    this.labels = labels.clone();
    note = "";
    trainingKinship = null;
  }

  /** The attributes that new rows must have. */
  public int[] inputs() {
    return fitted.inputs();
  }

  /** The rows that it was fitted to, with the groups that an ID column or their text gave. */
  public Instances encodedTraining(Instances training) {
    return new PlannedRows(encoded(training), trainingKinship);
  }

  public Instances encoded(Instances rows) {
    ArrayList<Attribute> columns = Collections.list(fitted.features().enumerateAttributes());
    int width = columns.size();
    boolean labelsAreFirst = Arrays.equals(labels, Columns.range(0, labels.length));
    int firstLabel = labelsAreFirst ? 0 : width;
    for (int j = 0; j < labels.length; j++) {
      columns.add(firstLabel + j, rows.attribute(labels[j]));
    }
    columns.replaceAll(column -> (Attribute) column.copy());
    Instances result = new Instances(rows.relationName(), columns, rows.size());
    for (Instance row : rows) {
      double[] values = new double[columns.size()];
      System.arraycopy(fitted.apply(row), 0, values, labelsAreFirst ? labels.length : 0, width);
      for (int j = 0; j < labels.length; j++) {
        values[firstLabel + j] = row.value(labels[j]);
      }
      result.add(
          fitted.makesTerms()
              ? new SparseInstance(row.weight(), values)
              : Cells.row(row, values, result));
    }
    return withClassOf(rows, result);
  }

  /** A row to predict, with every label off. */
  public synchronized Instance encoded(Instance row, String python) throws Exception {
    if (encodedRows == null) {
      encodedRows = new RowCache<>(labels);
    }
    RowCache.Batch<Instance> batch =
        rows ->
            fitted == null
                ? encodedAsOfOld(withoutLabels(rows), python)
                : encoded(withoutLabels(rows));
    return (Instance) encodedRows.answer(row, batch).copy();
  }

  private Instances encodedAsOfOld(Instances rows, String python) throws Exception {
    if (step == null) {
      return withClassOf(rows, Columns.select(rows, kept));
    }
    Message request = request(rows).put("digest", digest);
    Message reply = Python.askKept("encode", request, "step", step, python);
    return withClassOf(rows, Tables.fromMessage(reply));
  }

  private Instances withClassOf(Instances rows, Instances encoded) {
    if (rows.classIndex() == labels.length) {
      encoded.setClassIndex(labels.length);
    }
    return encoded;
  }

  private Instances withoutLabels(Instances rows) {
    Instances hidden = new Instances(rows);
    for (Instance row : hidden) {
      for (int label : labels) {
        row.setValue(label, 0);
      }
    }
    return hidden;
  }

  private Message request(Instances rows) {
    return Tables.toMessage(rows).put("label_columns", labels);
  }

  /** What each column is used as. */
  @Override
  public String toString() {
    return note;
  }
}
