package lcosmeka.meka;

import java.util.ArrayList;
import java.util.List;
import lcosmeka.bridge.Message;
import lcosmeka.data.Columns;
import lcosmeka.data.PlannedRows;
import weka.core.Instances;
import weka.filters.supervised.instance.MultiLabelResample;

/** One member of Python's plan: the rows that it learns from, and those that it scores. */
public final class Step {
  private final Message fields;

  private Step(Message fields) {
    this.fields = fields;
  }

  static List<Step> allOf(Message plan) {
    List<Step> steps = new ArrayList<>();
    while (plan.has("member " + steps.size())) {
      steps.add(new Step(Message.fromBytes(plan.bytes("member " + steps.size()))));
    }
    return steps;
  }

  /** After the member's sampler, if it has one. */
  public Instances training(Instances data, String python) throws Exception {
    Instances taken = Columns.take(data, fields.ints("training_rows"));
    taken.setRelationName(fields.texts("relation")[0]);
    Instances rows = new PlannedRows(taken, fields.bytes("kinship"));
    if (!fields.has("sampler")) {
      return rows;
    }
    MultiLabelResample filter = new MultiLabelResample();
    filter.setSampler(fields.texts("sampler")[0]);
    filter.setSeed(fields.ints("sampler_seed")[0]);
    filter.setPython(python);
    return filter.resample(rows, Requests.flatLabels(data));
  }

  int[] heldOutRows() {
    return fields.ints("held_out_rows");
  }

  public Instances heldOut(Instances data) {
    return Columns.take(data, heldOutRows());
  }

  /** Null where there is nothing to teach. */
  public Lesson lesson(Instances data) {
    return fields.has("lesson")
        ? new Lesson(Message.fromBytes(fields.bytes("lesson")), data)
        : null;
  }
}
