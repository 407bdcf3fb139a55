package lcosmeka.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import lcosmeka.data.Header;
import lcosmeka.features.FeatureStep;
import lcosmeka.meka.CommandLine;
import lcosmeka.meka.Decides;
import lcosmeka.meka.Thresholds;
import meka.classifiers.multilabel.AbstractMultiLabelClassifier;
import meka.classifiers.multilabel.BR;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SerializationHelper;
import weka.core.Utils;

/**
 * What {@code lcos-meka export} writes: a trained MEKA classifier with its features and thresholds.
 * It needs no Python, finds its columns by name, and may be asked from any thread.
 */
public final class ExportedModel extends AbstractMultiLabelClassifier implements Decides {
  private static final long serialVersionUID = 1L;

  private final String method;
  private final Header header;
  private final FeatureStep step;
  private final Answerer answerer;
  private final double[] thresholds;

  /** For each label, those that a hierarchy gives with it. */
  private final int[][] implied;

  public ExportedModel(
      String method,
      Instances columns,
      FeatureStep step,
      Answerer answerer,
      double[] thresholds,
      int[][] implied) {
    this.method = method;
    this.header = new Header(columns);
    this.step = step;
    this.answerer = answerer;
    this.thresholds = thresholds.clone();
    this.implied = implied.clone();
  }

  /** Reads the file as Weka does, so open only those of people whom you trust. */
  public static ExportedModel open(String file) throws Exception {
    return (ExportedModel) SerializationHelper.readAll(file)[0];
  }

  /** The labels, and then the columns that it reads. */
  public Instances columns() {
    return header.columns();
  }

  /**
   * The names of one record's labels.
   *
   * @param record each column's value by the column's name: a text, a number, a date of java.time,
   *     or null where it is missing
   */
  public List<String> labelsOf(Map<String, ?> record) throws Exception {
    Instances columns = columns();
    double[] values = new double[columns.numAttributes()];
    for (int j = columns.classIndex(); j < values.length; j++) {
      Attribute column = columns.attribute(j);
      if (!record.containsKey(column.name())) {
        throw new IllegalArgumentException(
            "The model needs '" + column.name() + "'. Give null where its value is missing.");
      }
      Object value = record.get(column.name());
      values[j] = value == null ? Utils.missingValue() : Header.valueOf(value.toString(), column);
    }
    Instance row = new DenseInstance(1, values);
    row.setDataset(columns);
    double[] confidences = confidences(row);
    List<String> labels = new ArrayList<>();
    for (int j = 0; j < confidences.length; j++) {
      if (confidences[j] >= 0.5) {
        labels.add(columns.attribute(j).name());
      }
    }
    return labels;
  }

  @Override
  public double[] distributionForInstance(Instance row) throws Exception {
    return header.inOrderOf(row, confidences(header.conformed(row)));
  }

  private double[] confidences(Instance row) throws Exception {
    Answerer.Answer answer = answerer.answer(step.apply(row));
    boolean[] chosen = answer.chosen.clone();
    for (int j = 0; j < chosen.length; j++) {
      if (answer.chosen[j]) {
        Arrays.stream(implied[j]).forEach(parent -> chosen[parent] = true);
      }
    }
    return new Answerer.Answer(chosen, Thresholds.centred(answer.confidences, thresholds))
        .forMeka();
  }

  @Override
  public void buildClassifier(Instances data) {
    throw new UnsupportedOperationException(
        "An exported model cannot be trained again. Give it only test rows, as with -l and -T.");
  }

  @Override
  public String getModel() {
    return method;
  }

  @Override
  public String toString() {
    return method;
  }

  /** MEKA's command line, for -l with -T. */
  public static void main(String[] args) {
    CommandLine.run(new BR(), args);
  }
}
