package lcosmeka.svm;

import static lcosmeka.svm.Vectors.dot;
import static lcosmeka.svm.Vectors.sum;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Descent in which every step keeps the balance at zero and lowers the dual objective.
 *
 * <p>Each round takes SMO's step on the pair of rows that breaks the optimality conditions most,
 * which alone ensures convergence. Pairs zigzag where C is large or features are unscaled, so
 * conjugate gradients then move all the rows that lie between their bounds together.
 */
final class BalancedDescent {
  /** But for rounding, conjugate gradients would need one step a row. */
  private static final int STEPS_PER_FREE_ROW = 10;

  private final Problem problem;
  private final Matrix matrix;
  private final double[] signs;
  private final double tolerance;

  /** Each row's sign × alpha. Their sum is the balance. */
  private final double[] coefficients;

  private final double[] weights;
  private final double[] weightStep;
  private long visitsLeft;

  /** Starts from these multipliers, which need not be in balance. */
  BalancedDescent(Problem problem, double[] signs, double[] alphas) {
    this.problem = problem;
    this.signs = signs;
    matrix = problem.matrix;
    tolerance = problem.settings.tolerance;
    visitsLeft = (long) problem.settings.maxPasses * signs.length;
    coefficients = new double[signs.length];
    Arrays.setAll(coefficients, i -> signs[i] * alphas[i]);
    trimTheHeavierClass();
    weights = new double[problem.centre.length];
    weightStep = new double[weights.length];
    for (int i = 0; i < signs.length; i++) {
      matrix.addTo(weights, i, coefficients[i]);
    }
  }

  private void trimTheHeavierClass() {
    double balance = sum(coefficients);
    for (int i = 0; i < signs.length; i++) {
      if (signs[i] * balance > 0) {
        double cut = Math.abs(balance) < Math.abs(coefficients[i]) ? balance : coefficients[i];
        coefficients[i] -= cut;
        balance -= cut;
      }
    }
  }

  Solution solve() throws InterruptedException {
    int[] all = IntStream.range(0, signs.length).toArray();
    while (true) {
      double[] pulls = pulls(all);
      int rising = strongest(pulls, 1);
      int falling = strongest(pulls, -1);
      // With the bias midway between their pulls, no row's output is out by more than this.
      double violation = (pulls[rising] - pulls[falling]) / 2;
      boolean converged = violation <= tolerance;
      if (converged || visitsLeft <= 0) {
        double[] alphas = Arrays.stream(coefficients).map(Math::abs).toArray();
        double bias = pulls[falling] + violation;
        return new Solution(problem, signs, alphas, weights, bias, converged);
      }
      step(new int[] {rising, falling}, new double[] {1, -1}, 2 * violation);
      settle(free(all));
    }
  }

  /** How fast the objective falls as each row's coefficient rises. */
  private double[] pulls(int[] rows) throws InterruptedException {
    Solver.stopIfInterrupted();
    visitsLeft -= rows.length;
    double[] pulls = new double[rows.length];
    for (int k = 0; k < rows.length; k++) {
      pulls[k] = signs[rows[k]] - matrix.dot(rows[k], weights);
    }
    return pulls;
  }

  /** Of the rows that can move this way, the one that is pulled hardest. */
  private int strongest(double[] pulls, double way) {
    int strongest = 0;
    double hardest = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < pulls.length; i++) {
      if (way * pulls[i] > hardest && coefficients[i] != limit(i, way)) {
        strongest = i;
        hardest = way * pulls[i];
      }
    }
    return strongest;
  }

  /** The coefficient at which a row that moves this way must stop. */
  private double limit(int i, double way) {
    return way * signs[i] > 0 ? signs[i] * problem.bounds[i] : 0;
  }

  private int[] free(int[] rows) {
    return Arrays.stream(rows)
        .filter(i -> coefficients[i] != 0 && Math.abs(coefficients[i]) != problem.bounds[i])
        .toArray();
  }

  /** Evens out the pulls on these rows, and starts again without any that meets a bound. */
  private void settle(int[] rows) throws InterruptedException {
    while (rows.length > 1 && conjugateStepsMeetABound(rows)) {
      rows = free(rows);
    }
  }

  private boolean conjugateStepsMeetABound(int[] rows) throws InterruptedException {
    double[] direction = new double[rows.length];
    double lastSquares = Double.POSITIVE_INFINITY;
    for (int steps = 0; steps < STEPS_PER_FREE_ROW * rows.length && visitsLeft > 0; steps++) {
      double[] pulls = pulls(rows);
      centre(pulls);
      if (Arrays.stream(pulls).allMatch(pull -> Math.abs(pull) <= tolerance / 2)) {
        break;
      }
      double squares = dot(pulls, pulls);
      double carried = squares / lastSquares;
      lastSquares = squares;
      Arrays.setAll(direction, k -> pulls[k] + carried * direction[k]);
      centre(direction); // Or long steps would turn its rounding into an imbalance.
      double slope = dot(pulls, direction);
      if (slope <= 0) {
        break;
      }
      if (step(rows, direction, slope)) {
        return true;
      }
    }
    return false;
  }

  private static void centre(double[] values) {
    double mean = sum(values) / values.length;
    Arrays.setAll(values, k -> values[k] - mean);
  }

  /**
   * Goes to the lowest point along a direction that sums to zero, and on which the objective starts
   * to fall by {@code slope}. Returns whether a bound cut the step short.
   */
  private boolean step(int[] rows, double[] direction, double slope) {
    Arrays.fill(weightStep, 0);
    for (int k = 0; k < rows.length; k++) {
      matrix.addTo(weightStep, rows[k], direction[k]);
    }
    double lowest = slope / dot(weightStep, weightStep);
    double length = lowest;
    for (int k = 0; k < rows.length; k++) {
      length = Math.min(length, room(rows[k], direction[k]));
    }
    for (int k = 0; k < rows.length; k++) {
      int i = rows[k];
      boolean stopped = room(i, direction[k]) <= length;
      coefficients[i] = stopped ? limit(i, direction[k]) : coefficients[i] + length * direction[k];
    }
    for (int j = 0; j < weights.length; j++) {
      weights[j] += length * weightStep[j];
    }
    return length < lowest;
  }

  /** The length of step that brings a row to its bound. */
  private double room(int i, double speed) {
    return speed == 0 ? Double.POSITIVE_INFINITY : (limit(i, speed) - coefficients[i]) / speed;
  }
}
