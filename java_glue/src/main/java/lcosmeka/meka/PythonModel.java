package lcosmeka.meka;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;
import lcosmeka.bridge.Message;
import lcosmeka.bridge.Python;
import lcosmeka.data.Cells;
import lcosmeka.data.RowCache;
import lcosmeka.data.Tables;
import weka.core.Instance;
import weka.core.Instances;

/** A model that was trained in Python, and predicts there. */
public final class PythonModel implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The file that lcos-meka's save_model writes. */
  private final byte[] model;

  /** Instead, for a user's own class, which that file cannot hold. */
  private final transient byte[] pickle;

  private final String digest;
  private final String summary;
  private final Thresholds thresholds;

  /** False in the models of releases up to 0.2, which learned from the JVM's own time zone. */
  private final boolean datesInUtc;

  private transient RowCache<double[]> answers;

  /** From Python's reply to a request to train on this data. */
  public PythonModel(Message reply, Instances data) {
    datesInUtc = true;
    model = reply.bytes("model");
    pickle = reply.bytes("pickle");
    digest = reply.texts("digest")[0];
    summary = reply.texts("summary")[0];
    thresholds = reply.has("thresholds") ? new Thresholds(reply, data) : null;
  }

  public synchronized double[] confidences(Instance row, String python) throws Exception {
    if (answers == null) {
      answers = new RowCache<>(Requests.labelColumns(row.dataset()));
    }
    return answers.answer(row, rows -> List.of(predict(rows, python))).clone();
  }

  private double[][] predict(Instances rows, String python) throws Exception {
    Message request =
        Tables.toMessage(datesInUtc ? Cells.withDatesInUtc(rows) : rows).put("digest", digest);
    Message reply =
        model == null
            ? Python.askKept("predict", request, "pickle", pickle, python)
            : Python.askKept("predict", request, "model", model, python);
    int labels = rows.classIndex();
    double[][] confidences = reply.doubleRows("confidences", labels);
    int[] decisions = reply.ints("labels");
    for (int i = 0; i < confidences.length; i++) {
      double[] row = thresholds == null ? confidences[i] : thresholds.centred(confidences[i]);
      for (int j = 0; j < labels; j++) {
        confidences[i][j] = Thresholds.agreeing(row[j], decisions[i * labels + j] == 1);
      }
    }
    return confidences;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    if (model == null) {
      throw new NotSerializableException(
          "A saved model cannot hold a Python class of your own. Train that in Python, and save it"
              + " with joblib.");
    }
    out.defaultWriteObject();
  }

  @Override
  public String toString() {
    return thresholds == null ? summary : summary + "\n\n" + thresholds;
  }
}
