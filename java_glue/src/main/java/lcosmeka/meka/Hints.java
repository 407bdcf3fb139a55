package lcosmeka.meka;

import java.io.Serializable;
import java.util.Arrays;
import lcosmeka.bridge.Message;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/**
 * A further column for each label, from a logistic regression that Python fitted. It scales the
 * columns as lcos_meka's PointEncoder does, so that a model predicts without Python.
 *
 * <p>Saved models hold the fields of this class: add fields, but rename and retype none.
 */
public final class Hints implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Instances header;

  /** Attributes whose numbers go through a line, from knot to knot. */
  private final int[] numeric;

  private final double[][] knots;
  private final double[][] levels;

  /** Attributes of which it counts whether they are missing. */
  private final int[] gapped;

  private final int[] nominal;

  /** Attributes that count words, which become TF-IDF of length 1. */
  private final int[] bag;

  private final double[] idf;
  private final double scale;

  /** A row for each number, gap, nominal value and word, in that order. */
  private final double[][] coefficients;

  private final double[] intercepts;
  private final double height;

  Hints(Message fields, Instances data) {
    header = new Instances(data, 0);
    for (String name : fields.texts("hint_names")) {
      header.insertAttributeAt(new Attribute(name), header.numAttributes());
    }
    numeric = fields.ints("numeric");
    int width = Math.max(fields.doubles("knots").limit() / Math.max(numeric.length, 1), 1);
    knots = fields.doubleRows("knots", width);
    levels = fields.doubleRows("levels", width);
    gapped = fields.ints("gapped");
    nominal = fields.ints("nominal");
    bag = fields.ints("bag");
    idf = fields.doubleArray("idf");
    scale = fields.doubleArray("scale")[0];
    intercepts = fields.doubleArray("intercepts");
    coefficients = fields.doubleRows("coefficients", intercepts.length);
    height = fields.doubleArray("height")[0];
  }

  /** The data's columns, and then the hints. */
  Instances header() {
    return header;
  }

  public Instance addedTo(Instance row) {
    double[] own = row.toDoubleArray();
    double[] values = Arrays.copyOf(own, header.numAttributes());
    double[] scores = scores(own);
    for (int j = 0; j < scores.length; j++) {
      values[own.length + j] = height * Math.min(Math.max(scores[j], 0), 1);
    }
    Instance result =
        row instanceof SparseInstance
            ? new SparseInstance(row.weight(), values)
            : new DenseInstance(row.weight(), values);
    result.setDataset(header);
    return result;
  }

  private double[] scores(double[] row) {
    double[] sums = intercepts.clone();
    int point = 0;
    for (int k = 0; k < numeric.length; k++) {
      double value = row[numeric[k]];
      add(sums, point++, Double.isNaN(value) ? 0 : scale * levelOf(value, knots[k], levels[k]));
    }
    for (int attribute : gapped) {
      add(sums, point++, Double.isNaN(row[attribute]) ? scale : 0);
    }
    for (int attribute : nominal) {
      if (!Double.isNaN(row[attribute])) {
        add(sums, point + (int) row[attribute], scale);
      }
      point += header.attribute(attribute).numValues();
    }
    for (double weight : tfIdf(row)) {
      add(sums, point++, weight);
    }
    return sums;
  }

  private void add(double[] sums, int point, double value) {
    if (value != 0) {
      Arrays.setAll(sums, j -> sums[j] + value * coefficients[point][j]);
    }
  }

  /** Beyond the ends, a value counts as the end. */
  private static double levelOf(double value, double[] knots, double[] levels) {
    int found = Arrays.binarySearch(knots, value);
    if (found >= 0) {
      return levels[found];
    }
    int above = -found - 1;
    if (above == 0 || above == knots.length) {
      return levels[Math.max(above - 1, 0)];
    }
    double share = (value - knots[above - 1]) / (knots[above] - knots[above - 1]);
    return levels[above - 1] + share * (levels[above] - levels[above - 1]);
  }

  private double[] tfIdf(double[] row) {
    double[] weights = new double[bag.length];
    double squares = 0;
    for (int k = 0; k < bag.length; k++) {
      double count = row[bag[k]];
      if (count != 0 && !Double.isNaN(count)) {
        weights[k] = Math.signum(count) * Math.log1p(Math.abs(count)) * idf[k];
        squares += weights[k] * weights[k];
      }
    }
    double length = squares > 0 ? Math.sqrt(squares) : 1;
    Arrays.setAll(weights, k -> weights[k] / length);
    return weights;
  }
}
