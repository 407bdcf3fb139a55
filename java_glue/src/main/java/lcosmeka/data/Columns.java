package lcosmeka.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/** Data with other rows or columns. Weights, sparseness and texts stay as they are. */
public final class Columns {
  private Columns() {}

  /** One row as a data set, whose text columns still mean what they did. */
  public static Instances alone(Instance row) {
    Instances result = new Instances(row.dataset(), 1);
    result.add(row);
    return result;
  }

  public static Instances take(Instances data, int[] rows) {
    Instances result = new Instances(data, rows.length);
    for (int row : rows) {
      result.add(data.get(row));
    }
    return result;
  }

  /** The positions from {@code first} up to, but not including, {@code end}. */
  public static int[] range(int first, int end) {
    return IntStream.range(first, end).toArray();
  }

  public static int[] join(int[] first, int[] second) {
    return IntStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
  }

  /** Tells MEKA that the first columns are the labels. The name stays: it marks resampled data. */
  public static Instances markLabels(Instances data, int count) {
    data.setRelationName(data.relationName().split(":", 2)[0] + ": -C " + count);
    data.setClassIndex(count);
    return data;
  }

  /** Columns of the values 0, 1 and so on, with underscores added to names that are taken. */
  public static List<Attribute> nominal(Instances data, int values, List<String> names) {
    Set<String> taken = new HashSet<>();
    for (int j = 0; j < data.numAttributes(); j++) {
      taken.add(data.attribute(j).name());
    }
    List<String> declared =
        IntStream.range(0, values).mapToObj(String::valueOf).collect(Collectors.toList());
    List<Attribute> result = new ArrayList<>();
    for (String name : names) {
      while (!taken.add(name)) {
        name += "_";
      }
      result.add(new Attribute(name, declared));
    }
    return result;
  }

  /** The chosen columns, in the order given. The result has no class. */
  public static Instances select(Instances data, int[] chosen) {
    return select(data, List.of(), new double[data.size()][0], chosen);
  }

  /**
   * The chosen columns among the data's own and the added ones, which are numbered after those.
   *
   * @param cells for each row, its values of the added columns
   */
  public static Instances select(
      Instances data, List<Attribute> added, double[][] cells, int[] chosen) {
    int width = data.numAttributes();
    ArrayList<Attribute> columns = new ArrayList<>(chosen.length);
    for (int j : chosen) {
      columns.add((Attribute) (j < width ? data.attribute(j) : added.get(j - width)).copy());
    }
    Instances result = new Instances(data.relationName(), columns, data.size());
    for (int i = 0; i < data.size(); i++) {
      Instance row = data.get(i);
      double[] own = row.toDoubleArray();
      double[] values = new double[chosen.length];
      for (int k = 0; k < chosen.length; k++) {
        values[k] = chosen[k] < width ? own[chosen[k]] : cells[i][chosen[k] - width];
      }
      result.add(Cells.row(row, values, result));
    }
    return PlannedRows.like(data, result);
  }
}
