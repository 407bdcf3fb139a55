package lcosmeka.meka;

import java.io.Serializable;
import lcosmeka.bridge.Message;
import lcosmeka.bridge.Python;
import lcosmeka.data.Columns;
import lcosmeka.data.PlannedRows;
import lcosmeka.data.RowCache;
import lcosmeka.data.Tables;
import weka.core.Attribute;
import weka.core.Capabilities;
import weka.core.Capabilities.Capability;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Python's feature step, which turns string and date attributes into numbers. Labels that are first
 * stay first, and others come last.
 *
 * <p>Saved models hold the fields of this class: add fields, but rename and retype none.
 */
public final class Features implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int[] labels;
  private final String note;

  /** The fitted step, as Python stores it. Null if it makes nothing, as of IDs alone. */
  private final byte[] step;

  private final String digest;

  /** Without a step: the columns that stay. */
  private final int[] kept;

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
   * Fits the step to these rows alone.
   *
   * @param labels the label columns
   * @param ignore names, with commas, of columns to leave out
   */
  public Features(Instances training, int[] labels, String ignore, String python) throws Exception {
    this.labels = labels.clone();
    Message reply = Python.ask("fit_features", request(training).put("ignore", ignore), python);
    note = String.join("\n", reply.texts("notes"));
    trainingKinship = reply.bytes("kinship");
    step = reply.bytes("step");
    digest = step == null ? null : reply.texts("digest")[0];
    kept = reply.ints("kept_columns");
  }

  /** The rows that it was fitted to, with the groups that an ID column or their text gave. */
  public Instances encodedTraining(Instances training, String python) throws Exception {
    return new PlannedRows(encoded(training, python), trainingKinship);
  }

  private Instances encoded(Instances rows, String python) throws Exception {
    Instances result;
    if (step == null) {
      result = Columns.select(rows, kept);
    } else {
      Message request = request(rows).put("digest", digest);
      result = Tables.fromMessage(Python.askKept("encode", request, "step", step, python));
    }
    if (rows.classIndex() == labels.length) {
      result.setClassIndex(labels.length);
    }
    return result;
  }

  /** A row to predict, with every label off. */
  public synchronized Instance encoded(Instance row, String python) throws Exception {
    if (encodedRows == null) {
      encodedRows = new RowCache<>(labels);
    }
    return (Instance) encodedRows.answer(row, rows -> encoded(withoutLabels(rows), python)).copy();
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
