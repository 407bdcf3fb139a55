package lcosmeka.meka;

import lcosmeka.bridge.Message;
import lcosmeka.data.PlannedRows;
import lcosmeka.data.Rows;
import weka.core.Attribute;
import weka.core.Instances;

/** Rows that Python's teacher labelled, as lcos_meka/bridge/lessons.py states them. */
public final class Lesson {
  /** Null where the rows have only the data's own columns. */
  public final Hints hints;

  public final Instances rows;

  Lesson(Message fields, Instances data) {
    hints = fields.has("coefficients") ? new Hints(fields) : null;
    Instances taught = new Instances(data, 0);
    for (String name : fields.texts("hint_names")) {
      taught.insertAttributeAt(new Attribute(name), taught.numAttributes());
    }
    taught.setRelationName(fields.texts("relation")[0]);
    Rows.addTo(taught, fields);
    rows = new PlannedRows(taught, fields.bytes("kinship"));
  }
}
