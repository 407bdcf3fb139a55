package lcosmeka.meka;

import lcosmeka.bridge.Message;
import lcosmeka.data.PlannedRows;
import lcosmeka.data.Rows;
import weka.core.Instances;

/** Rows that Python's teacher labelled, as lcos_meka/bridge/lessons.py states them. */
public final class Lesson {
  /** Null where the rows have only the data's own columns. */
  public final Hints hints;

  public final Instances rows;

  Lesson(Message fields, Instances data) {
    hints = fields.has("hint_names") ? new Hints(fields, data) : null;
    Instances taught = new Instances(hints == null ? data : hints.header(), 0);
    taught.setRelationName(fields.texts("relation")[0]);
    Rows.addTo(taught, fields);
    rows = new PlannedRows(taught, fields.bytes("kinship"));
  }
}
