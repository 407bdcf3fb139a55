package lcosmeka.export;

import java.io.Serializable;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** The columns that a learner was trained on, and where the features stand among them. */
final class Layout implements Serializable {
  private static final long serialVersionUID = 1L;

  final int firstFeature;
  private final Instances header;
  private final boolean sparse;

  Layout(Instances header, int firstFeature, boolean sparse) {
    this.header = new Instances(header, 0);
    this.firstFeature = firstFeature;
    this.sparse = sparse;
  }

  int width() {
    return header.numAttributes();
  }

  /** With every label off. */
  Instance row(double[] features) {
    double[] values = new double[width()];
    System.arraycopy(features, 0, values, firstFeature, features.length);
    Instance row = sparse ? new SparseInstance(1, values) : new DenseInstance(1, values);
    row.setDataset(header);
    return row;
  }
}
