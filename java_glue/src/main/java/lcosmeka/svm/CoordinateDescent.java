package lcosmeka.svm;

import static lcosmeka.svm.Vectors.dot;
import static lcosmeka.svm.Vectors.sum;

import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Dual coordinate descent (Hsieh et al., 2008) with momentum between passes.
 *
 * <p>An augmented Lagrangian drives the balance to zero, and its multiplier is the bias. Rows are
 * measured from their centre, which a free bias allows and which conditions the problem far better:
 * w = rowSum - balance × centre, so a sparse row is never filled.
 *
 * <p>Passes visit only the active rows. Between rounds of passes, a review of all rows finds those
 * that break their optimality condition, and it alone decides when to stop, by SMO's rule.
 */
final class CoordinateDescent {
  // Tuned on the LCOS paper's data sets. Halving or doubling any changes the time by a few percent.
  private static final double PENALTY_SHARE = 0.04;
  private static final double BIAS_STEP = 0.7;
  private static final double RESTING_SLACK = 0.4;
  private static final double GAIN_PER_ROUND = 0.3;
  private static final int SWEEPS_PER_ROUND = 3;

  /** More rows than this do not fit the processor's cache, and are read in their stored order. */
  private static final int MOST_SHUFFLED = 3000;

  private final Problem problem;
  private final Matrix matrix;
  private final double[] signs;
  private final double[] bounds;
  private final double[] centre;
  private final double centreSquared;
  private final double penalty;
  private final double allowedBalance;
  private final SplittableRandom random;

  private final double[] weights;
  private final Point now;
  private final Point before;
  private double centredBias;
  private int momentumAge;

  private final int[] active;
  private int activeCount;

  /** What the last pass saw. */
  private double worstViolation;

  private double typicalViolation = Double.POSITIVE_INFINITY;
  private double alphaGain;

  /** How far the model has moved from review to review, and before which no row needs another. */
  private double travelled;

  private final double[] safeUntil;
  private double reviewedBias;
  private double bias;

  /** The multipliers, with the sums that are kept in step with them. */
  private static final class Point {
    final double[] alphas;
    final double[] rowSum;
    double balance;
    double alongCentre;

    Point(int rows, int width) {
      alphas = new double[rows];
      rowSum = new double[width];
    }
  }

  CoordinateDescent(Problem problem, double[] signs) {
    this.problem = problem;
    this.signs = signs;
    matrix = problem.matrix;
    bounds = problem.bounds;
    centre = problem.centre;
    centreSquared = dot(centre, centre);
    int count = signs.length;
    double totalBound = sum(bounds);
    // The second term keeps the bias moving where C is tiny or all rows are equal.
    penalty = PENALTY_SHARE * sum(problem.squaredDistances) / count + 1 / totalBound;
    allowedBalance = problem.settings.tolerance * Math.min(totalBound / count, 1 / penalty);
    random = new SplittableRandom(problem.settings.seed);
    now = new Point(count, centre.length);
    before = new Point(count, centre.length);
    weights = new double[centre.length];
    safeUntil = new double[count];
    active = IntStream.range(0, count).toArray();
    activeCount = count;
    centredBias = dot(signs, bounds) > 0 ? 1 : -1;
  }

  Solution solve() throws InterruptedException {
    double tolerance = problem.settings.tolerance;
    double goal = Math.max(tolerance, 2 * GAIN_PER_ROUND);
    long visits = 0;
    for (int passes = 1; ; passes++) {
      Solver.stopIfInterrupted();
      visits += activeCount + 1;
      pass();
      centredBias += BIAS_STEP * penalty * now.balance;
      boolean balanced = Math.abs(now.balance) <= allowedBalance;
      boolean reached = worstViolation <= goal && (balanced || worstViolation > tolerance);
      boolean last = passes == problem.settings.maxPasses;
      if (reached || last || visits > (long) SWEEPS_PER_ROUND * signs.length) {
        double violation = review();
        boolean converged = violation <= tolerance && balanced;
        if (converged || last) {
          return new Solution(problem, signs, now.alphas, weights, bias, converged);
        }
        goal = Math.max(tolerance, GAIN_PER_ROUND * violation);
        visits = 0;
      }
      extrapolate(momentum());
    }
  }

  /** Gives each active row its best multiplier in turn, and sets aside those at rest. */
  private void pass() {
    if (activeCount <= MOST_SHUFFLED) {
      shuffle();
    }
    double[] alphas = now.alphas;
    double restingSlack = RESTING_SLACK * typicalViolation;
    double worst = 0;
    double squares = 0;
    double gain = 0;
    int moved = 0;
    int kept = 0;
    for (int place = 0; place < activeCount; place++) {
      int i = active[place];
      double output =
          matrix.dot(i, now.rowSum)
              - now.alongCentre
              + now.balance * (centreSquared + penalty - problem.alongCentre[i])
              + centredBias;
      double gradient = signs[i] * output - 1;
      double slack = slack(i, gradient);
      if (slack < 0) {
        double alpha = clip(i, alphas[i] - gradient / (problem.squaredDistances[i] + penalty));
        move(i, alpha - alphas[i]);
        alphas[i] = alpha;
        worst = -slack > worst ? -slack : worst;
        squares += gradient * gradient;
        moved++;
      }
      if (slack <= restingSlack || alphas[i] != before.alphas[i]) {
        active[kept++] = i;
        gain += alphas[i] - before.alphas[i];
      }
    }
    activeCount = kept;
    worstViolation = worst;
    typicalViolation = Math.sqrt(squares / Math.max(1, moved));
    alphaGain = gain;
  }

  /** How far the row is from breaking its optimality condition; negative if it does. */
  private double slack(int i, double gradient) {
    double alpha = now.alphas[i];
    return alpha == 0 ? gradient : alpha == bounds[i] ? -gradient : -Math.abs(gradient);
  }

  private double clip(int i, double alpha) {
    return alpha < 0 ? 0 : alpha > bounds[i] ? bounds[i] : alpha;
  }

  /** Brings the sums into step with a change in one multiplier. */
  private void move(int i, double change) {
    double signed = signs[i] * change;
    matrix.addTo(now.rowSum, i, signed);
    now.balance += signed;
    now.alongCentre += signed * problem.alongCentre[i];
  }

  private void shuffle() {
    for (int place = activeCount - 1; place > 0; place--) {
      // Scaling 31 random bits spares the division in nextInt(bound).
      int other = (int) ((random.nextLong() >>> 33) * (place + 1) >>> 31);
      int row = active[place];
      active[place] = active[other];
      active[other] = row;
    }
  }

  /** Nesterov's factor. It grows while going on would lower the dual objective, and else falls. */
  private double momentum() {
    double balanceStep = now.balance - before.balance;
    double slope = (centredBias + penalty * now.balance) * balanceStep - alphaGain;
    for (int j = 0; j < centre.length; j++) {
      double step = now.rowSum[j] - before.rowSum[j] - balanceStep * centre[j];
      slope += (now.rowSum[j] - now.balance * centre[j]) * step;
    }
    momentumAge = slope > 0 ? momentumAge / 2 : momentumAge + 1;
    return momentumAge / (momentumAge + 3.0);
  }

  /** Goes on by this share of the last step. Only a row that meets a bound has to be read. */
  private void extrapolate(double share) {
    for (int j = 0; j < centre.length; j++) {
      double value = now.rowSum[j];
      now.rowSum[j] += share * (value - before.rowSum[j]);
      before.rowSum[j] = value;
    }
    double balance = now.balance;
    now.balance += share * (balance - before.balance);
    before.balance = balance;
    double alongCentre = now.alongCentre;
    now.alongCentre += share * (alongCentre - before.alongCentre);
    before.alongCentre = alongCentre;
    for (int place = 0; place < activeCount; place++) {
      int i = active[place];
      double alpha = now.alphas[i] + share * (now.alphas[i] - before.alphas[i]);
      before.alphas[i] = now.alphas[i];
      now.alphas[i] = clip(i, alpha);
      if (now.alphas[i] != alpha) {
        move(i, now.alphas[i] - alpha);
      }
    }
  }

  /** Sets the weights and bias, chooses the active rows, and returns the worst violation. */
  private double review() {
    double centred = centredBias + penalty * now.balance;
    double squaredStep = (centred - reviewedBias) * (centred - reviewedBias);
    for (int j = 0; j < weights.length; j++) {
      double weight = now.rowSum[j] - now.balance * centre[j];
      squaredStep += (weight - weights[j]) * (weight - weights[j]);
      weights[j] = weight;
    }
    reviewedBias = centred;
    travelled += Math.sqrt(squaredStep);
    double offset = centred - dot(weights, centre);
    double lowest = 0;
    double highest = 0;
    activeCount = 0;
    for (int i = 0; i < signs.length; i++) {
      if (safeUntil[i] > travelled) {
        continue;
      }
      double error = matrix.dot(i, weights) + offset - signs[i];
      double slack = slack(i, signs[i] * error);
      if (slack > 0 && now.alphas[i] == before.alphas[i]) {
        // By Cauchy and Schwarz, its output cannot change faster than this.
        safeUntil[i] = travelled + slack / Math.sqrt(problem.squaredDistances[i] + 1);
      } else {
        active[activeCount++] = i;
        if (slack < 0) {
          lowest = Math.min(lowest, error);
          highest = Math.max(highest, error);
        }
      }
    }
    bias = offset - (highest + lowest) / 2;
    return (highest - lowest) / 2;
  }
}
