package lcosmeka.data;

import java.nio.DoubleBuffer;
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
    message.put("row_weights", weights).put("sparse_rows", sparse);
    message.put("cells", starts[count], cells -> data.forEach(row -> writeCells(row, cells)));
    if (anySparse) {
      int[] columns = new int[starts[count]];
      for (int i = 0; i < count; i++) {
        Instance row = data.instance(i);
        for (int place = 0; place < row.numValues(); place++) {
          columns[starts[i] + place] = row.index(place);
        }
      }
      message.put("row_starts", starts).put("cell_columns", columns);
    }
  }

  private static void writeCells(Instance row, DoubleBuffer cells) {
    for (int place = 0; place < row.numValues(); place++) {
      cells.put(row.valueSparse(place));
    }
  }

  public static void addTo(Instances data, Message message) {
    DoubleBuffer weights = message.doubles("row_weights");
    DoubleBuffer cells = message.doubles("cells");
    int[] sparse = message.ints("sparse_rows");
    int[] starts = message.ints("row_starts");
    int[] columns = message.ints("cell_columns");
    int width = data.numAttributes();
    for (int i = 0; i < sparse.length; i++) {
      double[] values = new double[starts == null ? width : starts[i + 1] - starts[i]];
      cells.get(values);
      Instance row;
      if (starts == null) {
        row = new DenseInstance(weights.get(i), values);
      } else {
        int[] indices = Arrays.copyOfRange(columns, starts[i], starts[i + 1]);
        row = new SparseInstance(weights.get(i), values, indices, width);
      }
      if (row instanceof SparseInstance != (sparse[i] == 1)) {
        row = sparse[i] == 1 ? new SparseInstance(row) : new DenseInstance(row);
      }
      data.add(row);
    }
  }
}
