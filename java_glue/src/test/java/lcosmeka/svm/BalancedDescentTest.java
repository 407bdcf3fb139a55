package lcosmeka.svm;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.Test;
import weka.classifiers.functions.FastSMO;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** Few problems reach it through FastSMO, so here it gets them all. */
public class BalancedDescentTest {
  private static final int PROBLEMS = 300;
  private static final double TOLERANCE = 1e-7;

  private Problem problem;
  private double[] signs;

  private void pose(int seed, String options) throws Exception {
    RandomProblem drawn = new RandomProblem(seed);
    Instances rows = drawn.training;
    FastSMO fast = new FastSMO();
    fast.setOptions(Utils.splitOptions(drawn.options + " " + options));
    Coding coding = new Coding(rows, rows.classIndex());
    double[] weights = rows.stream().mapToDouble(Instance::weight).toArray();
    Sample sample = Sample.merged(coding.code(rows), weights, i -> rows.get(i).classValue(), seed);
    problem = new Problem(coding, sample, fast.settings());
    signs =
        Arrays.stream(sample.ids).mapToDouble(i -> rows.get(i).classValue() > 0 ? 1 : -1).toArray();
  }

  /** Only at the optimum does a feasible dual point have the primal's objective. */
  @Test
  public void fromAnyStartItClosesTheDualityGap() throws Exception {
    for (int seed = 0; seed < PROBLEMS; seed++) {
      pose(seed, "-L " + TOLERANCE);
      SplittableRandom random = new SplittableRandom(seed);
      double[] anywhere = Arrays.stream(problem.bounds).map(random::nextDouble).toArray();
      for (double[] start : new double[][] {new double[signs.length], problem.bounds, anywhere}) {
        Solution solution = new BalancedDescent(problem, signs, start).solve();
        String name = "Problem " + seed;
        double allowed = TOLERANCE * Vectors.sum(problem.bounds);
        assertTrue(name, solution.converged);
        assertEquals(name, 0, Vectors.dot(signs, solution.alphas), allowed);
        assertEquals(name, dualObjective(solution.alphas), solution.objective(), allowed);
      }
    }
  }

  private double dualObjective(double[] alphas) {
    double[] weights = new double[problem.centre.length];
    for (int i = 0; i < alphas.length; i++) {
      assertTrue(alphas[i] <= problem.bounds[i]);
      problem.matrix.addTo(weights, i, signs[i] * alphas[i]);
    }
    return Vectors.sum(alphas) - Vectors.dot(weights, weights) / 2;
  }

  @Test
  public void outOfPassesTheBetterOfTheTwoDescentsIsKept() throws Exception {
    for (int seed = 0; seed < PROBLEMS; seed++) {
      pose(seed, "-I 5");
      Solution quick = new CoordinateDescent(problem, signs).solve();
      Solution sure = new BalancedDescent(problem, signs, quick.alphas).solve();
      if (!quick.converged && !sure.converged) {
        double least = Math.min(quick.objective(), sure.objective());
        assertEquals(least, Solver.solve(problem, signs).objective(), 0);
      }
    }
  }

  @Test
  public void anInterruptStopsIt() throws Exception {
    pose(0, "");
    BalancedDescent descent = new BalancedDescent(problem, signs, problem.bounds);
    Thread.currentThread().interrupt();
    assertThrows(InterruptedException.class, descent::solve);
  }
}
