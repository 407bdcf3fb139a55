package lcosmeka.svm;

/**
 * Minimises |w|²/2 + sum of bound × hinge loss, with a bias that is not penalised.
 *
 * <p>In the dual, each row has a multiplier alpha between 0 and its bound. A free bias needs the
 * balance, the sum of sign × alpha, to be zero.
 *
 * <p>{@link CoordinateDescent} is quick because it lets the balance stray, and moves the bias
 * before the multipliers have settled. For the same reason it may never converge: where few rows
 * lie on the margin, bias and balance can swing about each other, or the bias can crawl. {@link
 * BalancedDescent} can do neither, and finishes what is left.
 */
final class Solver {
  private Solver() {}

  static Solution solve(Problem problem, double[] signs) throws InterruptedException {
    Solution quick = new CoordinateDescent(problem, signs).solve();
    if (quick.converged) {
      return quick;
    }
    Solution sure = new BalancedDescent(problem, signs, quick.alphas).solve();
    return sure.converged || sure.objective() < quick.objective() ? sure : quick;
  }

  static void stopIfInterrupted() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException("FastSMO was interrupted.");
    }
  }
}
