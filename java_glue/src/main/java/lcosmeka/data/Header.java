package lcosmeka.data;

import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.text.ParseException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * The columns that a model was trained on, labels first. Weka's rows hold only positions, so those
 * of another file are brought into these columns by the names of the columns and of their values.
 *
 * <p>Saved models hold the fields of this class: add fields, but rename and retype none.
 */
public final class Header implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Instances columns;
  private final int[] needed;

  private transient WeakReference<Instances> lastSeen;

  /** Where that data set has each column, or -1. Null if it has just these columns. */
  private transient int[] places;

  private transient RowCache<Instance> conformedRows;

  /** New rows must have the {@code needed} columns. Any other that they lack is missing. */
  public Header(Instances training, int[] needed) {
    columns = training.stringFreeStructure();
    this.needed = needed.clone();
  }

  /** New rows must have every column but the labels. */
  public Header(Instances training) {
    this(training, Columns.range(training.classIndex(), training.numAttributes()));
  }

  /** With no row. */
  public Instances columns() {
    return columns.stringFreeStructure();
  }

  /** A row to predict. Its labels are not kept. */
  public synchronized Instance conformed(Instance row) throws Exception {
    look(row.dataset());
    return places == null ? row : conformedRows.answer(row, this::withoutLabels);
  }

  /** A model's confidences, in the order in which this row's data set has the labels. */
  public synchronized double[] inOrderOf(Instance row, double[] confidences) {
    look(row.dataset());
    int labels = columns.classIndex();
    if (places == null || !Arrays.stream(places, 0, labels).allMatch(j -> j >= 0 && j < labels)) {
      return confidences;
    }
    double[] ordered = confidences.clone();
    IntStream.range(0, labels).forEach(j -> ordered[places[j]] = confidences[j]);
    return ordered;
  }

  private void look(Instances rows) {
    if (lastSeen == null || lastSeen.get() != rows) {
      places = columns.equalHeaders(rows) ? null : placesIn(rows);
      conformedRows = new RowCache<>(places == null ? new int[0] : labelsAmong(places));
      lastSeen = new WeakReference<>(rows);
    }
  }

  private int[] labelsAmong(int[] found) {
    return Arrays.stream(found, 0, columns.classIndex()).filter(j -> j >= 0).toArray();
  }

  private Instances withoutLabels(Instances rows) {
    int[] found = placesIn(rows);
    Arrays.fill(found, 0, columns.classIndex(), -1);
    Instances result = taken(rows, found);
    result.forEach(
        row -> IntStream.range(0, columns.classIndex()).forEach(j -> row.setValue(j, 0)));
    return result;
  }

  /** All the rows, with their labels. */
  public Instances conformed(Instances rows) {
    return taken(rows, placesIn(rows));
  }

  private int[] placesIn(Instances rows) {
    Map<String, Integer> byName = new HashMap<>();
    for (int j = 0; j < rows.numAttributes(); j++) {
      byName.put(looseName(rows.attribute(j)), j);
    }
    int[] found = new int[columns.numAttributes()];
    for (int j = 0; j < found.length; j++) {
      Attribute exact = rows.attribute(columns.attribute(j).name());
      found[j] =
          exact == null ? byName.getOrDefault(looseName(columns.attribute(j)), -1) : exact.index();
    }
    for (int j : needed) {
      if (found[j] < 0) {
        throw new IllegalArgumentException(
            "The model needs the column '"
                + columns.attribute(j).name()
                + "', which the rows lack. Add it, or rename the column that stands for it.");
      }
    }
    return found;
  }

  /** MEKA adds a hyphen to the name of a label each time that it moves it to the front. */
  private static String looseName(Attribute column) {
    return Cells.loosely(column.name()).replaceFirst("-+$", "");
  }

  private Instances taken(Instances rows, int[] found) {
    Instances result = columns();
    for (Instance row : rows) {
      double[] values = new double[found.length];
      for (int j = 0; j < found.length; j++) {
        boolean isMissing = found[j] < 0 || row.isMissing(found[j]);
        values[j] = isMissing ? Utils.missingValue() : value(row, found[j], result.attribute(j));
      }
      result.add(Cells.row(row, values, result));
    }
    return result;
  }

  private static double value(Instance row, int column, Attribute wanted) {
    Attribute given = row.attribute(column);
    if (given.type() == Attribute.NUMERIC && wanted.type() == Attribute.NUMERIC) {
      return row.value(column);
    }
    if (given.isDate() && wanted.isDate()) {
      try {
        return Cells.fromUtc(wanted, Cells.inUtc(given, row.value(column)));
      } catch (ParseException e) {
        throw unreadable(row.stringValue(column), wanted);
      }
    }
    return valueOf(Cells.text(row, column), wanted);
  }

  /** The number that stands for a text in a column. A string column keeps the text. */
  public static double valueOf(String text, Attribute column) {
    if (column.isString()) {
      return column.addStringValue(text);
    }
    if (column.isNominal()) {
      return Cells.placeOf(text, column);
    }
    if (Cells.meansMissing(text)) {
      return Utils.missingValue();
    }
    try {
      return column.isDate() ? column.parseDate(text.strip()) : Double.parseDouble(text);
    } catch (ParseException | NumberFormatException e) {
      throw unreadable(text, column);
    }
  }

  private static IllegalArgumentException unreadable(String text, Attribute column) {
    String wanted = column.isDate() ? "a date such as " + column.formatDate(0) : "a plain number";
    return new IllegalArgumentException(
        "'" + text + "' in the column '" + column.name() + "' is not " + wanted + ". Mend it.");
  }
}
