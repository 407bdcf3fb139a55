package weka.classifiers.functions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import lcosmeka.svm.Coding;
import lcosmeka.svm.Machine;
import weka.core.Instance;
import weka.core.Instances;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.NominalToBinary;
import weka.filters.unsupervised.attribute.Normalize;
import weka.filters.unsupervised.attribute.ReplaceMissingValues;
import weka.filters.unsupervised.attribute.Standardize;

/** Training rows as Weka's own filters make them, on which both solvers' machines are judged. */
final class ScaledTask {
  private final List<Filter> filters = new ArrayList<>();
  private final Instances used;
  private final Instances coded;
  private final Instances scaled;
  private final double cost;

  ScaledTask(Instances data, SMO smo) throws Exception {
    used = new Instances(data);
    used.removeIf(row -> row.classIsMissing() || row.weight() == 0);
    coded = learn(new NominalToBinary(), learn(new ReplaceMissingValues(), used));
    int type = smo.getFilterType().getSelectedTag().getID();
    Filter filter = type == SMO.FILTER_NORMALIZE ? new Normalize() : new Standardize();
    scaled = type == SMO.FILTER_NONE ? coded : learn(filter, coded);
    cost = smo.getC();
  }

  private Instances learn(Filter filter, Instances data) throws Exception {
    filters.add(filter);
    filter.setInputFormat(data);
    return Filter.useFilter(data, filter);
  }

  private Instances filtered(Instances rows) throws Exception {
    for (Filter filter : filters) {
      rows = Filter.useFilter(rows, filter);
    }
    return rows;
  }

  interface Outputs {
    double[] of(Instances rows) throws Exception;
  }

  /** The machine for two classes. */
  final class Plane {
    final Outputs outputs;
    private final double[] trainingOutputs;
    private final double[] weights;
    private final int first;
    private final int second;

    private Plane(double[] weights, Outputs outputs, int first, int second) throws Exception {
      this.weights = weights;
      this.outputs = outputs;
      this.first = first;
      this.second = second;
      trainingOutputs = outputs.of(used);
    }

    double objective() {
      return objectiveWithBiasMovedBy(0);
    }

    double objectiveWithBiasMovedBy(double shift) {
      double sum = Arrays.stream(weights).map(weight -> weight * weight / 2).sum();
      for (int i = 0; i < used.size(); i++) {
        Instance row = used.get(i);
        if (isOfThePair(row)) {
          double sign = row.classValue() == second ? 1 : -1;
          sum += cost * row.weight() * Math.max(0, 1 - sign * (trainingOutputs[i] + shift));
        }
      }
      return sum;
    }

    /** The most that the objective can rise when every output is out by 1. */
    double totalCost() {
      return cost * used.stream().filter(this::isOfThePair).mapToDouble(Instance::weight).sum();
    }

    double meanOutput() {
      return Arrays.stream(trainingOutputs).average().orElseThrow();
    }

    private boolean isOfThePair(Instance row) {
      return row.classValue() == first || row.classValue() == second;
    }
  }

  Plane plane(SMO smo, int first, int second) throws Exception {
    double[] weights = new double[scaled.classIndex()];
    int[] columns = smo.sparseIndices()[first][second];
    for (int k = 0; k < columns.length && columns[k] < weights.length; k++) {
      weights[columns[k]] = smo.sparseWeights()[first][second][k];
    }
    double bias = -smo.bias()[first][second];
    Outputs outputs =
        rows -> filtered(rows).stream().mapToDouble(row -> bias + dot(weights, row)).toArray();
    return new Plane(weights, outputs, first, second);
  }

  Plane plane(FastSMO fast, int first, int second) throws Exception {
    Machine machine = fast.machine(first, second);
    double[] weights = machine.weights();
    for (int j = 0; j < weights.length; j++) {
      weights[j] *= range(scaled, j) == 0 ? 0 : range(coded, j) / range(scaled, j);
    }
    Coding coding = new Coding(used, used.classIndex());
    return new Plane(weights, rows -> machine.outputs(coding.code(rows)), first, second);
  }

  private static double dot(double[] weights, Instance row) {
    double sum = 0;
    for (int j = 0; j < weights.length; j++) {
      sum += weights[j] * row.value(j);
    }
    return sum;
  }

  private static double range(Instances data, int column) {
    var values = Arrays.stream(data.attributeToDoubleArray(column)).summaryStatistics();
    return values.getMax() - values.getMin();
  }
}
