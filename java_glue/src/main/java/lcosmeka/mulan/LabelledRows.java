package lcosmeka.mulan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import lcosmeka.svm.Coding;
import lcosmeka.svm.Machine;
import lcosmeka.svm.Pairwise;
import lcosmeka.svm.PairwiseTraining;
import lcosmeka.svm.Problem;
import lcosmeka.svm.Sample;
import lcosmeka.svm.Scaling;
import lcosmeka.svm.Settings;
import lcosmeka.svm.SparseVector;
import mulan.data.MultiLabelInstances;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/** Training rows, coded once for all the machines of a multi-label learner. */
final class LabelledRows {
  final Coding coding;
  final double[] weights;
  final List<String> names = new ArrayList<>();

  /** Every row that has a weight. */
  final Sample all;

  private final Scaling scaling;
  private final Settings settings;
  private final SparseVector[] table;

  /** By label, then row. */
  private final boolean[][] present;

  private final boolean[][] unknown;

  /** By row: two bits a label, to tell which rows are duplicates. */
  private final BitSet[] labelSets;

  private boolean anyUnknown;
  private boolean converged = true;

  LabelledRows(MultiLabelInstances data, Settings settings) {
    this.settings = settings;
    Instances rows = data.getDataSet();
    int[] columns = data.getLabelIndices();
    coding = new Coding(rows, columns);
    table = coding.code(rows);
    weights = rows.stream().mapToDouble(Instance::weight).toArray();
    present = new boolean[columns.length][table.length];
    unknown = new boolean[columns.length][table.length];
    labelSets = new BitSet[table.length];
    int[] codesOfOne = new int[columns.length];
    for (int label = 0; label < columns.length; label++) {
      Attribute attribute = rows.attribute(columns[label]);
      names.add(attribute.name());
      codesOfOne[label] = attribute.indexOfValue("1");
    }
    for (int i = 0; i < table.length; i++) {
      double[] values = rows.get(i).toDoubleArray();
      labelSets[i] = new BitSet();
      for (int label = 0; label < columns.length; label++) {
        double value = values[columns[label]];
        present[label][i] = value == codesOfOne[label];
        unknown[label][i] = Double.isNaN(value);
        anyUnknown |= unknown[label][i];
        if (present[label][i] || unknown[label][i]) {
          labelSets[i].set(2 * label + (present[label][i] ? 0 : 1));
        }
      }
    }
    all = sample(weights);
    if (all.size() == 0) {
      throw new IllegalArgumentException("FastSMO needs a training row with a weight above 0.");
    }
    scaling = new Scaling(coding, all, settings);
  }

  int labelCount() {
    return present.length;
  }

  IntPredicate has(int label) {
    boolean[] column = present[label];
    return row -> column[row];
  }

  IntPredicate hasAny(int[] labels) {
    boolean[] any = new boolean[table.length];
    for (int label : labels) {
      for (int row = 0; row < any.length; row++) {
        any[row] |= present[label][row];
      }
    }
    return row -> any[row];
  }

  /** Whether the row has each of the labels, as in "010". */
  String combination(int row, int[] labels) {
    char[] bits = new char[labels.length];
    for (int place = 0; place < bits.length; place++) {
      bits[place] = present[labels[place]][row] ? '1' : '0';
    }
    return new String(bits);
  }

  Sample sample(double[] rowWeights) {
    return Sample.merged(table, rowWeights, row -> labelSets[row], settings.seed);
  }

  void requireKnownLabels(String learner) {
    if (anyUnknown) {
      throw new IllegalArgumentException(
          learner + " needs every label of every row. Remove the other rows, or use BR.");
    }
  }

  /** A machine for each label, from the rows in which that label is known. */
  Machine[] machinePerLabel() throws Exception {
    Problem shared = new Problem(scaling, all, settings, List.of());
    Machine[] machines = new Machine[labelCount()];
    for (int label = 0; label < machines.length; label++) {
      boolean[] isUnknown = unknown[label];
      Sample known = all.where(row -> !isUnknown[row]);
      if (known.size() == 0) {
        throw new IllegalArgumentException(
            "The label '"
                + names.get(label)
                + "' is unknown in every row. Leave it out, as --min-label-rows=1 does.");
      }
      machines[label] = train(known.size() == all.size() ? shared : problem(known), has(label));
    }
    return machines;
  }

  Problem problem(Sample sample) {
    return new Problem(coding, sample, settings);
  }

  /** With room for every label as a feature. */
  Problem problemForChain(Sample sample) {
    IntPredicate[] labels = new IntPredicate[labelCount()];
    Arrays.setAll(labels, this::has);
    return new Problem(new Scaling(coding, sample, settings), sample, settings, List.of(labels));
  }

  Machine train(Problem problem, IntPredicate isPositive) throws Exception {
    Machine machine = problem.train(isPositive);
    converged &= machine.converged();
    return machine;
  }

  Pairwise train(int[] classes, int classCount) throws Exception {
    Pairwise model = new PairwiseTraining(all, scaling, classes, settings).train(classCount);
    converged &= model.converged();
    return model;
  }

  /** Whether every machine trained on these rows did. */
  boolean converged() {
    return converged;
  }
}
