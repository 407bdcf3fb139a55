package weka.classifiers.functions;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static weka.classifiers.functions.FastSMOTest.trained;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import lcosmeka.svm.RandomProblem;
import org.junit.Test;
import weka.classifiers.functions.ScaledTask.Plane;
import weka.core.Instance;

/** Holds FastSMO to SMO on seeded problems. {@code -Dfastsmo.problems=N} sets how many. */
public class FastSMOAgreementTest {
  private static final int PROBLEMS = Integer.getInteger("fastsmo.problems", 400);
  private static final double STRICT_TOLERANCE = 1e-7;
  private static final double ROUNDING = 1e-9;

  /** A row whose output is nearer zero than this may fall on either side. The margin is at 1. */
  private static final double BOUNDARY = 0.02;

  /** In some row orders SMO stops short of the optimum, whatever its tolerance. */
  private static final int SMO_SEEDS = 20;

  private static final double LEAST_SHARE_AT_ONCE = 0.95;

  private enum Agreement {
    AT_ONCE,
    WITH_SMOS_BIAS_MOVED,
    WITH_ANOTHER_SEED_OF_SMO,
    WITH_THE_STRICT_TOLERANCE,
    NONE
  }

  private final List<String> faults = new ArrayList<>();
  private final Map<Agreement, Integer> machines = new EnumMap<>(Agreement.class);
  private final DoubleSummaryStatistics differingShares = new DoubleSummaryStatistics();

  @Test
  public void itConvergesToSmosObjectiveAndPredictions() throws Exception {
    for (int seed = 0; seed < PROBLEMS; seed++) {
      new Comparison(seed).run();
    }
    System.out.printf("%d problems, whose machines agree with SMO's: %s%n", PROBLEMS, machines);
    System.out.printf("The share of new rows that get another class: %s%n", differingShares);
    assertEquals("", String.join("\n", faults));
    assertTrue(machines.get(Agreement.AT_ONCE) > LEAST_SHARE_AT_ONCE * machineCount());
  }

  private int machineCount() {
    return machines.values().stream().mapToInt(count -> count).sum();
  }

  private final class Comparison {
    private final int seed;
    private final RandomProblem problem;
    private final FastSMO usual;
    private final FastSMO strict;
    private final List<SMO> smos = new ArrayList<>();
    private final ScaledTask task;

    Comparison(int seed) throws Exception {
      this.seed = seed;
      problem = new RandomProblem(seed);
      usual = trained(new FastSMO(), problem.options, problem.training);
      strict =
          trained(new FastSMO(), problem.options + " -L " + STRICT_TOLERANCE, problem.training);
      task = new ScaledTask(problem.training, smo(0));
    }

    private SMO smo(int attempt) throws Exception {
      if (attempt == smos.size()) {
        smos.add(trained(new SMO(), problem.options + " -W " + (attempt + 1), problem.training));
      }
      return smos.get(attempt);
    }

    void run() throws Exception {
      require(usual.converged(), "did not converge");
      require(strict.converged(), "did not converge to the strict tolerance");
      for (int second = 1; second < problem.training.numClasses(); second++) {
        for (int first = 0; first < second; first++) {
          if (smo(0).sparseWeights()[first][second] != null) {
            compareMachines(first, second);
          }
        }
      }
      int differing = 0;
      for (Instance row : problem.newRows) {
        differing += usual.classifyInstance(row) == smo(0).classifyInstance(row) ? 0 : 1;
      }
      differingShares.accept((double) differing / problem.newRows.size());
    }

    private void compareMachines(int first, int second) throws Exception {
      double smos = task.plane(smo(0), first, second).objective();
      for (FastSMO fast : List.of(usual, strict)) {
        Plane ours = task.plane(fast, first, second);
        double excess = ours.objective() - smos;
        double allowed = fast.getToleranceParameter() * ours.totalCost();
        require(excess <= allowed, "has an objective above SMO's by " + excess);
      }
      Agreement agreement = agreement(usual, first, second);
      // A new row far from all training rows magnifies what the tolerance leaves open.
      if (agreement == Agreement.NONE && agreement(strict, first, second) != Agreement.NONE) {
        agreement = Agreement.WITH_THE_STRICT_TOLERANCE;
      }
      require(agreement != Agreement.NONE, "predicts otherwise than SMO");
      machines.merge(agreement, 1, Integer::sum);
    }

    private Agreement agreement(FastSMO fast, int first, int second) throws Exception {
      Plane ours = task.plane(fast, first, second);
      for (int attempt = 0; attempt < SMO_SEEDS; attempt++) {
        Plane theirs = task.plane(smo(attempt), first, second);
        if (predictAlike(ours, theirs, 0)) {
          return attempt == 0 ? Agreement.AT_ONCE : Agreement.WITH_ANOTHER_SEED_OF_SMO;
        }
        double shift = ours.meanOutput() - theirs.meanOutput();
        boolean noWorse = theirs.objectiveWithBiasMovedBy(shift) <= theirs.objective() + ROUNDING;
        if (noWorse && predictAlike(ours, theirs, shift)) {
          return attempt == 0 ? Agreement.WITH_SMOS_BIAS_MOVED : Agreement.WITH_ANOTHER_SEED_OF_SMO;
        }
      }
      return Agreement.NONE;
    }

    private boolean predictAlike(Plane ours, Plane theirs, double shift) throws Exception {
      double[] found = ours.outputs.of(problem.newRows);
      double[] expected = theirs.outputs.of(problem.newRows);
      return IntStream.range(0, found.length)
          .filter(i -> Math.abs(expected[i] + shift) > BOUNDARY)
          .allMatch(i -> found[i] * (expected[i] + shift) > 0);
    }

    private void require(boolean holds, String fault) {
      if (!holds) {
        faults.add("Problem " + seed + " (" + problem.options + ") " + fault);
      }
    }
  }
}
