package lcosmeka.svm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** A sample, scaled and laid out once, on which any number of two-class machines are trained. */
public final class Problem {
  final Settings settings;
  final Matrix matrix;

  /** The largest multiplier that each row may get: C times its weight. */
  final double[] bounds;

  /** The mean row, its product with each row, and each row's squared distance from it. */
  final double[] centre;

  final double[] alongCentre;
  final double[] squaredDistances;

  private final Sample sample;
  private final Scaling scaling;

  private final List<IntPredicate> added = new ArrayList<>();
  private final double[] addedDivisors;

  public Problem(Coding coding, Sample sample, Settings settings) {
    this(new Scaling(coding, sample, settings), sample, settings, List.of());
  }

  /**
   * @param scaling learned from this sample, or from one that holds it
   * @param laterFeatures those that {@link #addFeature} may be given, to leave room for them
   */
  public Problem(
      Scaling scaling, Sample sample, Settings settings, List<IntPredicate> laterFeatures) {
    this.scaling = scaling;
    this.sample = sample;
    this.settings = settings;
    addedDivisors = new double[laterFeatures.size()];
    int count = sample.size();
    int[] rowSizes = new int[count];
    for (int i = 0; i < count; i++) {
      rowSizes[i] = sample.row(i).columns.length;
      for (IntPredicate feature : laterFeatures) {
        rowSizes[i] += feature.test(sample.ids[i]) ? 1 : 0;
      }
    }
    centre = new double[1 + scaling.varying.length + laterFeatures.size()];
    boolean binary = scaling.binary && (laterFeatures.isEmpty() || !settings.standardises());
    matrix = Matrix.withRoom(rowSizes, centre.length, binary);
    bounds = Arrays.stream(sample.weights).map(weight -> settings.cost * weight).toArray();
    alongCentre = new double[count];
    squaredDistances = new double[count];
    int[] places = new int[scaling.divisors.length];
    for (int k = 0; k < scaling.varying.length; k++) {
      places[scaling.varying[k]] = k + 1;
    }
    for (int i = 0; i < count; i++) {
      squaredDistances[i] = addRow(i, places);
      matrix.addTo(centre, i, 1.0 / count);
    }
    double centreSquared = Vectors.dot(centre, centre);
    for (int i = 0; i < count; i++) {
      alongCentre[i] = matrix.dot(i, centre);
      squaredDistances[i] = Math.max(0, squaredDistances[i] - 2 * alongCentre[i] + centreSquared);
    }
  }

  /** Returns the row's squared length. */
  private double addRow(int i, int[] places) {
    SparseVector row = sample.row(i);
    double squared = 0;
    for (int k = 0; k < row.columns.length; k++) {
      int column = row.columns[k];
      double value = places[column] == 0 ? 0 : scaling.scaled(column, row.values[k]);
      if (value != 0) {
        matrix.set(i, places[column], value);
        squared += value * value;
      }
    }
    return squared;
  }

  /**
   * Gives later machines one more 0/1 feature, in the next column, as a chain does with a label.
   */
  public void addFeature(IntPredicate isOne) {
    Sample ones = sample.where(isOne);
    double total = sample.totalWeight();
    double squares = ones.totalWeight() * (1 - ones.totalWeight() / total);
    double divisor = settings.standardises() ? Scaling.deviation(squares, total) : 1;
    addedDivisors[added.size()] = divisor;
    added.add(isOne);
    if (ones.size() == sample.size()) {
      return; // It does not vary.
    }
    int column = scaling.varying.length + added.size();
    double mean = ones.size() / divisor / sample.size();
    centre[column] = mean;
    for (int i = 0; i < sample.size(); i++) {
      double value = isOne.test(sample.ids[i]) ? 1 / divisor : 0;
      if (value != 0) {
        matrix.set(i, column, value);
      }
      alongCentre[i] += value * mean;
      squaredDistances[i] += (value - mean) * (value - mean);
    }
  }

  /** The machine whose output is positive for the rows whose numbers pass the test. */
  public Machine train(IntPredicate isPositive) throws Exception {
    Machine machine = separate(isPositive);
    if (!settings.calibrated) {
      return machine;
    }
    Calibration outputs = new Calibration();
    outputs.add(machine, withAddedFeatures(), isPositive);
    return outputs.calibrated(machine);
  }

  private Sample withAddedFeatures() {
    SparseVector[] table = sample.table.clone();
    for (int k = 0; k < added.size(); k++) {
      for (int id : sample.where(added.get(k)).ids) {
        table[id] = table[id].withOneAt(scaling.divisors.length + k);
      }
    }
    return new Sample(table, sample.ids, sample.weights);
  }

  /** As {@link #train}, but never calibrated. */
  Machine separate(IntPredicate isPositive) throws InterruptedException {
    double[] signs = new double[sample.size()];
    Arrays.setAll(signs, i -> isPositive.test(sample.ids[i]) ? 1 : -1);
    Solution solution = Solver.solve(this, signs);
    double[] weights = new double[scaling.divisors.length + added.size()];
    double bias = solution.bias();
    for (int k = 0; k < scaling.varying.length; k++) {
      int column = scaling.varying[k];
      weights[column] = solution.weights[1 + k] / scaling.divisors[column];
      bias -= weights[column] * scaling.shifts[column];
    }
    for (int k = 0; k < added.size(); k++) {
      weights[scaling.divisors.length + k] =
          solution.weights[1 + scaling.varying.length + k] / addedDivisors[k];
    }
    return new Machine(weights, bias, scaling.sparseReplacements, solution.converged);
  }
}
