package lcosmeka.svm;

import static lcosmeka.svm.Vectors.dot;
import static lcosmeka.svm.Vectors.sum;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Where a descent ended, and the best bias for its weights. */
final class Solution {
  /** A multiplier within this share of a bound may be off it only by the tolerance. */
  private static final double NEAR_A_BOUND = 0.01;

  private static final double ROUNDING = 1e-12;

  final double[] alphas;
  final double[] weights;
  final boolean converged;

  private final Matrix matrix;
  private final double[] bounds;
  private final double[] signs;
  private final double marginBias;

  /** {@code marginBias} is the one that suits the rows on the margin, if there are any. */
  Solution(
      Problem problem,
      double[] signs,
      double[] alphas,
      double[] weights,
      double marginBias,
      boolean converged) {
    matrix = problem.matrix;
    bounds = problem.bounds;
    this.signs = signs;
    this.alphas = alphas;
    this.weights = weights;
    this.marginBias = marginBias;
    this.converged = converged;
  }

  /** Only rows on the margin pin it down. */
  double bias() {
    for (int i = 0; i < alphas.length; i++) {
      double share = alphas[i] / bounds[i];
      if (share > NEAR_A_BOUND && share < 1 - NEAR_A_BOUND) {
        return marginBias;
      }
    }
    return middleOfBestBiases();
  }

  /** Where a whole range of biases has the least loss, SMO's rule gives its middle. */
  private double middleOfBestBiases() {
    double[] kinks = new double[signs.length];
    Arrays.setAll(kinks, i -> signs[i] - matrix.dot(i, weights));
    Integer[] order = IntStream.range(0, signs.length).boxed().toArray(Integer[]::new);
    Arrays.sort(order, Comparator.comparingDouble(i -> kinks[i]));
    double total = sum(bounds);
    double rounding = ROUNDING * total;
    double slope = -(total + dot(signs, bounds)) / 2;
    for (int place = 0; place < order.length - 1; place++) {
      slope += bounds[order[place]];
      if (slope >= -rounding) {
        return (kinks[order[place]] + kinks[order[slope > rounding ? place : place + 1]]) / 2;
      }
    }
    return kinks[order[order.length - 1]];
  }

  double objective() {
    double bias = bias();
    double objective = dot(weights, weights) / 2;
    for (int i = 0; i < signs.length; i++) {
      objective += bounds[i] * Math.max(0, 1 - signs[i] * (matrix.dot(i, weights) + bias));
    }
    return objective;
  }
}
