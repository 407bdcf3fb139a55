package weka.classifiers.functions;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import lcosmeka.data.Models;
import lcosmeka.svm.Coding;
import lcosmeka.svm.Machine;
import lcosmeka.svm.Problems;
import lcosmeka.svm.SparseVector;
import org.junit.Test;
import weka.classifiers.AbstractClassifier;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;
import weka.core.Utils;

public class FastSMOTest {
  /** In some row orders SMO stops short of the optimum, whatever its tolerance. */
  private static final int SMO_SEEDS = 6;

  static <T extends AbstractClassifier> T trained(T model, String options, Instances data)
      throws Exception {
    model.setOptions(Utils.splitOptions(options));
    model.buildClassifier(data);
    return model;
  }

  /** Never above SMO's, and equal to the best that SMO reaches. */
  private static void assertSameObjective(Instances data, String options, double share)
      throws Exception {
    FastSMO fast = trained(new FastSMO(), options, data);
    assertTrue(options, fast.converged());
    List<SMO> smos = new ArrayList<>();
    for (int seed = 1; seed <= SMO_SEEDS; seed++) {
      smos.add(trained(new SMO(), options + " -W " + seed, data));
    }
    ScaledTask task = new ScaledTask(data, smos.get(0));
    for (int second = 1; second < data.numClasses(); second++) {
      for (int first = 0; first < second; first++) {
        Machine machine = fast.machine(first, second);
        assertEquals(smos.get(0).sparseWeights()[first][second] == null, machine == null);
        if (machine != null) {
          double best = Double.POSITIVE_INFINITY;
          for (SMO smo : smos) {
            best = Math.min(best, task.plane(smo, first, second).objective());
          }
          double ours = task.plane(fast, first, second).objective();
          assertEquals(options, best, ours, share * (best + fast.getC()));
        }
      }
    }
  }

  private static void assertSameAnswers(Instances data, String options, Instances rows, double gap)
      throws Exception {
    int classes = data.numClasses();
    double least = Double.POSITIVE_INFINITY;
    for (int seed = 1; seed <= SMO_SEEDS && least > gap; seed++) {
      String seeded = options + " -W " + seed;
      double[] theirs = Models.distributions(trained(new SMO(), seeded, data), rows, classes);
      double[] ours = Models.distributions(trained(new FastSMO(), seeded, data), rows, classes);
      Arrays.setAll(ours, k -> Math.abs(ours[k] - theirs[k]));
      least = Math.min(least, Arrays.stream(ours).max().orElseThrow());
    }
    assertEquals(options, 0, least, gap);
  }

  @Test
  public void theObjectiveIsSmos() throws Exception {
    for (int seed = 0; seed < 16; seed++) {
      Instances data = Problems.mixed(60, 1, 2 + seed / 2 % 3 / 2, seed);
      String options = "-N " + seed % 3 + " -C " + new double[] {1, 0.01, 1, 10, 1e-4}[seed % 5];
      assertSameObjective(data, options + " -L 1e-7", 1e-5);
      assertSameObjective(data, options, 3e-3);
    }
  }

  @Test
  public void votesOnNewRowsAreSmos() throws Exception {
    for (int seed = 0; seed < 32; seed++) {
      Instances data = Problems.mixed(160, 1, 2 + seed % 3, seed);
      Instances training = new Instances(data, 0, 80);
      training.get(0).setClassMissing();
      String options = "-L 1e-7 -N " + seed / 11;
      FastSMO model = trained(new FastSMO(), options, training);
      data.removeIf(row -> isOnABoundary(model, row));
      assertTrue(data.size() > 100);
      assertSameAnswers(training, options, data, 0);
    }
  }

  /** There rounding decides the vote, in SMO too. */
  private static boolean isOnABoundary(FastSMO model, Instance row) {
    SparseVector[] coded = new Coding(row.dataset(), row.classIndex()).code(List.of(row));
    for (int second = 1; second < row.numClasses(); second++) {
      for (int first = 0; first < second; first++) {
        Machine machine = model.machine(first, second);
        if (machine != null && Math.abs(machine.outputs(coded)[0]) < 1e-5) {
          return true;
        }
      }
    }
    return false;
  }

  @Test
  public void probabilitiesAreSmosWithAndWithoutFolds() throws Exception {
    for (int seed = 0; seed < 16; seed += 3) {
      Instances data = Problems.mixed(120, 1, 2 + seed % 2, seed);
      assertSameAnswers(data, "-L 1e-7 -M", data, 2e-3);
      assertSameAnswers(data, "-L 1e-7 -M -V 3", data, 2e-3);
    }
  }

  @Test
  public void withNoRowOnTheMarginTheBiasIsMidway() throws Exception {
    Instances data = Problems.mixed(200, 1, 2, 0);
    Instances balanced = new Instances(data, 0);
    for (int value = 0; value < 2; value++) {
      int own = value;
      data.stream().filter(row -> row.classValue() == own).limit(20).forEach(balanced::add);
    }
    Machine machine = trained(new FastSMO(), "-C 0.01", balanced).machine(0, 1);
    double[] outputs = machine.outputs(new Coding(data, data.classIndex()).code(balanced));
    double lowestNegative = Arrays.stream(outputs, 0, 20).min().orElseThrow();
    double highestPositive = Arrays.stream(outputs, 20, 40).max().orElseThrow();
    assertTrue(highestPositive < 0.5);
    assertEquals(-lowestNegative, highestPositive, 1e-9);
  }

  @Test
  public void oneClassAndAbsentClassesAreAsInSmo() throws Exception {
    for (int classes : new int[] {2, 4}) {
      for (int only = 0; only < 2; only++) {
        Instances data = Problems.mixed(20, 1, classes, 3);
        for (Instance row : data) {
          row.setClassValue(only);
        }
        assertSameObjective(data, "", 1e-9);
        assertSameAnswers(data, "", data, 0);
        assertSameAnswers(data, "-M", data, 1e-3);
      }
    }
  }

  @Test
  public void withNothingToLearnTheHeavierClassWins() throws Exception {
    Instances noise = Problems.mixed(300, 1, 2, 1);
    Instances equal = new Instances(noise, 0);
    for (int i = 0; i < noise.size(); i++) {
      noise.get(i).setClassValue(i % 15 == 0 ? 0 : 1);
      equal.add(noise.get(0));
      equal.get(i).setClassValue(i % 3 == 0 ? 0 : 1);
      equal.get(i).setWeight(i % 3 == 0 ? 3 : 1);
    }
    for (Instances data : List.of(noise, equal)) {
      assertSameObjective(data, "-L 1e-5", 1e-4);
      assertSameAnswers(data, "", noise, 0);
    }
  }

  /** Dense, these rows would take 16 GB. */
  @Test
  public void sparseRowsStaySparseAndTheModelIsSmall() throws Exception {
    int width = 100_000;
    ArrayList<Attribute> columns = new ArrayList<>();
    IntStream.range(0, width).forEach(j -> columns.add(new Attribute("w" + j)));
    columns.add(new Attribute("class", List.of("0", "1")));
    Instances data = new Instances("words", columns, 0);
    data.setClassIndex(width);
    Random random = new Random(0);
    for (int i = 0; i < 20_000; i++) {
      int[] places = {i % 2, 2 + random.nextInt(width - 2), width};
      data.add(new SparseInstance(1, new double[] {-2, 0.5, i % 2}, places, width + 1));
    }
    FastSMO model = trained(new FastSMO(), "-N 1", data);
    double[][] distributions = model.distributionsForInstances(data);
    IntStream.range(0, data.size()).forEach(i -> assertEquals(i % 2, distributions[i][1], 0));
    assertTrue(Models.serialise(model).length < 2_000_000);
  }

  @Test
  public void theSeedDecidesTheModel() throws Exception {
    Instances data = Problems.mixed(200, 1, 2, 0);
    double[] first = trained(new FastSMO(), "-W 5", data).machine(0, 1).weights();
    assertArrayEquals(first, trained(new FastSMO(), "-W 5", data).machine(0, 1).weights(), 0);
    assertFalse(Arrays.equals(first, trained(new FastSMO(), "", data).machine(0, 1).weights()));
  }

  @Test
  public void thePrintedWeightsGiveTheOutput() throws Exception {
    Instances data = Problems.mixed(100, 1, 2, 0);
    FastSMO model = trained(new FastSMO(), "", data);
    Instance row = data.get(0);
    double sum = 0;
    for (String line : model.toString().split("\n")) {
      String[] words = line.trim().split(" \\* |=");
      if (words[0].matches("[+-]\\d.*")) {
        Attribute attribute = words.length == 1 ? null : data.attribute(words[1]);
        double value = words.length == 2 ? row.value(attribute) : 1;
        if (words.length < 3 || row.stringValue(attribute).equals(words[2])) {
          sum += Double.parseDouble(words[0]) * value;
        }
      }
    }
    Coding coding = new Coding(data, data.classIndex());
    assertEquals(model.machine(0, 1).outputs(coding.code(List.of(row)))[0], sum, 1e-3);
  }

  @Test
  public void stoppingEarlyIsReported() throws Exception {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream errors = System.err;
    System.setErr(new PrintStream(printed));
    FastSMO model = trained(new FastSMO(), "-I 2", Problems.mixed(100, 1, 2, 0));
    System.setErr(errors);
    assertTrue(printed.toString().contains("did not converge"));
    assertTrue(model.toString().contains("did not converge"));
  }

  @Test
  public void anInterruptStopsTheTraining() {
    Instances data = Problems.mixed(100, 1, 2, 0);
    FastSMO model = new FastSMO();
    model.setDoNotCheckCapabilities(true); // Or Weka's check might be the one to notice.
    Thread.currentThread().interrupt();
    assertThrows(InterruptedException.class, () -> model.buildClassifier(data));
  }

  @Test
  public void smosOwnConfigurationIsAccepted() throws Exception {
    SMO smo = new SMO();
    smo.setOptions(Utils.splitOptions("-C 3 -N 1 -L 0.01 -M -V 4 -W 9"));
    FastSMO fast = new FastSMO();
    fast.setOptions(smo.getOptions());
    assertEquals("-C 3.0 -L 0.01 -N 1 -M -V 4 -W 9 -I 100000", String.join(" ", fast.getOptions()));
  }

  @Test
  public void mistakesAreNamed() {
    String[][] cases = {
      {
        "-K weka.classifiers.functions.supportVector.RBFKernel",
        "use weka.classifiers.functions.SMO"
      },
      {"-K \"PolyKernel -E 2\"", "only the linear kernel"},
      {"-K NormalizedPolyKernel", "only the linear kernel"},
      {"-calibrator weka.classifiers.trees.J48", "use weka.classifiers.functions.SMO"},
      {"-C 0", "-C must be above 0"},
      {"-L small", "-L must be a number"},
      {"-N 3", "0, 1 or 2"},
      {"-V 1", "at least 2"},
      {"-nonsense", "-nonsense"},
    };
    for (String[] mistake : cases) {
      Exception error =
          assertThrows(
              Exception.class, () -> new FastSMO().setOptions(Utils.splitOptions(mistake[0])));
      assertTrue(error.getMessage(), error.getMessage().contains(mistake[1]));
    }
    Instances data = Problems.mixed(20, 1, 2, 0);
    data.get(3).setValue(1, Double.POSITIVE_INFINITY);
    Exception error = assertThrows(Exception.class, () -> new FastSMO().buildClassifier(data));
    assertTrue(error.getMessage().contains("infinite value"));
  }
}
