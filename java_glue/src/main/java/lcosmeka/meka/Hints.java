package lcosmeka.meka;

import java.io.Serializable;
import java.util.Arrays;
import lcosmeka.bridge.Message;

/**
 * A further column for each label, from a logistic regression that Python fitted. It scales the
 * columns as lcos_meka's PointEncoder does, so that a model predicts without Python.
 *
 * <p>Saved models hold the fields of this class: add fields, but rename and retype none.
 */
public final class Hints implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Attributes whose numbers go through a line, from knot to knot. */
  private final int[] numeric;

  private final double[][] knots;
  private final double[][] levels;

  /** Attributes of which it counts whether they are missing. */
  private final int[] gapped;

  private final int[] nominal;
  private final int[] sizes;

  /** Attributes that count words, which become TF-IDF of length 1. */
  private final int[] bag;

  private final double[] idf;
  private final double scale;

  /** Attributes that the feature step has scaled already. */
  private final int[] ready;

  /** A row for each number, gap, nominal value, word and ready attribute, in that order. */
  private final double[][] coefficients;

  private final double[] intercepts;
  private final double height;

  public Hints(Message fields) {
    numeric = fields.ints("numeric");
    int width = Math.max(fields.doubles("knots").limit() / Math.max(numeric.length, 1), 1);
    knots = fields.doubleRows("knots", width);
    levels = fields.doubleRows("levels", width);
    gapped = fields.ints("gapped");
    nominal = fields.ints("nominal");
    sizes = fields.ints("sizes");
    bag = fields.ints("bag");
    ready = fields.ints("ready");
    idf = fields.doubleArray("idf");
    scale = fields.doubleArray("scale")[0];
    intercepts = fields.doubleArray("intercepts");
    coefficients = fields.doubleRows("coefficients", intercepts.length);
    height = fields.doubleArray("height")[0];
  }

  /** A row's values, and after them its hints. */
  public double[] beside(double[] row) {
    double[] values = Arrays.copyOf(row, row.length + intercepts.length);
    double[] scores = scores(row);
    for (int j = 0; j < scores.length; j++) {
      values[row.length + j] = height * Math.min(Math.max(scores[j], 0), 1);
    }
    return values;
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
    for (int k = 0; k < nominal.length; k++) {
      if (!Double.isNaN(row[nominal[k]])) {
        add(sums, point + (int) row[nominal[k]], scale);
      }
      point += sizes[k];
    }
    for (double weight : tfIdf(row)) {
      add(sums, point++, weight);
    }
    for (int attribute : ready) {
      add(sums, point++, row[attribute]);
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
