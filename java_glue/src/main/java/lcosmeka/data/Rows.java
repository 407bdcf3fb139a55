package lcosmeka.data;

import java.util.Arrays;
import lcosmeka.bridge.Message;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** Rows as flat arrays: CSR if any row is sparse, and otherwise row after row. */
public final class Rows {
  private Rows() {}

  public static void write(Instances data, Message message) {
    int count = data.numInstances();
    double[] weights = new double[count];
    int[] sparse = new int[count];
    int[] starts = new int[count + 1];
    boolean anySparse = false;
    for (int i = 0; i < count; i++) {
      Instance row = data.instance(i);
      weights[i] = row.weight();
      sparse[i] = row instanceof SparseInstance ? 1 : 0;
      anySparse |= row instanceof SparseInstance;
      starts[i + 1] = Message.checkedSize(8L * starts[i] + 8L * row.numValues()) / 8;
    }
    double[] cells = new double[starts[count]];
    int[] indices = new int[anySparse ? cells.length : 0];
    for (int i = 0; i < count; i++) {
      Instance row = data.instance(i);
      for (int at = starts[i], place = 0; at < starts[i + 1]; at++, place++) {
        cells[at] = row.valueSparse(place);
        if (anySparse) {
          indices[at] = row.index(place);
        }
      }
    }
    message.put("row_weights", weights).put("sparse_rows", sparse).put("cells", cells);
    if (anySparse) {
      message.put("row_starts", starts).put("cell_columns", indices);
    }
  }

  public static void addTo(Instances data, Message message) {
    double[] weights = message.doubles("row_weights");
    double[] cells = message.doubles("cells");
    int[] sparse = message.ints("sparse_rows");
    int[] starts = message.ints("row_starts");
    int[] columns = message.ints("cell_columns");
    int width = data.numAttributes();
    for (int i = 0; i < weights.length; i++) {
      Instance row;
      if (starts == null) {
        row = new DenseInstance(weights[i], Arrays.copyOfRange(cells, i * width, (i + 1) * width));
      } else {
        double[] values = Arrays.copyOfRange(cells, starts[i], starts[i + 1]);
        int[] indices = Arrays.copyOfRange(columns, starts[i], starts[i + 1]);
        row = new SparseInstance(weights[i], values, indices, width);
      }
      if (row instanceof SparseInstance != (sparse[i] == 1)) {
        row = sparse[i] == 1 ? new SparseInstance(row) : new DenseInstance(row);
      }
      data.add(row);
    }
  }
}
