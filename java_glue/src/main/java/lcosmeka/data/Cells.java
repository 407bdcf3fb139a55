package lcosmeka.data;

import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.util.Date;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;
import weka.core.Utils;

/** What a cell says, whatever type its attribute has and whatever time zone this JVM is in. */
public final class Cells {
  private static final Set<String> MISSING =
      Set.of("", "?", "na", "n/a", "nan", "null", "none", "#n/a", "<na>");
  private static final Set<String> YES = Set.of("1", "true", "yes", "t", "y");
  private static final Set<String> NO = Set.of("0", "false", "no", "f", "n");

  private Cells() {}

  /** Empty where the cell is missing. */
  public static String text(Instance row, int column) {
    Attribute attribute = row.attribute(column);
    if (row.isMissing(column)) {
      return "";
    }
    if (attribute.isDate()) {
      return Instant.ofEpochMilli(inUtc(attribute, row.value(column))).toString();
    }
    String text = attribute.isNumeric() ? numberText(row.value(column)) : row.stringValue(column);
    return text.strip().equals("?") ? "" : text;
  }

  public static String numberText(double value) {
    return value == (long) value ? Long.toString((long) value) : Double.toString(value);
  }

  public static boolean meansMissing(String text) {
    return MISSING.contains(text.strip().toLowerCase(Locale.ROOT));
  }

  /**
   * A text's place among a nominal's values, or missing. Where none is spelled so, 1.0 finds 1,
   * Clay finds clay, and yes finds True.
   */
  public static double placeOf(String text, Attribute nominal) {
    for (String spelling : new String[] {text, text.strip()}) {
      if (nominal.indexOfValue(spelling) >= 0) {
        return nominal.indexOfValue(spelling);
      }
    }
    String wanted = loosely(text);
    double byTruth = Utils.missingValue();
    boolean holdsTruths = true;
    for (int place = nominal.numValues() - 1; place >= 0; place--) {
      String value = loosely(nominal.value(place));
      if (value.equals(wanted)) {
        return place;
      }
      holdsTruths &= YES.contains(value) || NO.contains(value);
      Set<String> synonyms = YES.contains(value) ? YES : NO;
      byTruth = synonyms.contains(wanted) ? place : byTruth;
    }
    return holdsTruths ? byTruth : Utils.missingValue();
  }

  static String loosely(String text) {
    String bare = text.strip().toLowerCase(Locale.ROOT);
    boolean isNumber = bare.matches("[-+]?(\\d{1,15}\\.?\\d*|\\.\\d+)");
    return isNumber ? numberText(Double.parseDouble(bare)) : bare;
  }

  /**
   * The moment that the file's text would be in UTC. Weka reads a date that names no zone in the
   * JVM's own, so the same file gives other numbers elsewhere.
   */
  public static long inUtc(Attribute date, double milliseconds) {
    String text = date.formatDate(milliseconds);
    try {
      return (long) (milliseconds - date.parseDate(text)) + formatInUtc(date).parse(text).getTime();
    } catch (ParseException e) {
      throw new IllegalArgumentException("The dates of '" + date.name() + "' cannot be read.", e);
    }
  }

  static double fromUtc(Attribute date, long milliseconds) throws ParseException {
    return date.parseDate(formatInUtc(date).format(new Date(milliseconds)));
  }

  private static SimpleDateFormat formatInUtc(Attribute date) {
    SimpleDateFormat format = new SimpleDateFormat(date.getDateFormat());
    format.setTimeZone(TimeZone.getTimeZone("UTC"));
    return format;
  }

  /** The rows as Python is to learn from them: with each date as {@link #inUtc} gives it. */
  public static Instances withDatesInUtc(Instances rows) {
    if (!rows.checkForAttributeType(Attribute.DATE)) {
      return rows;
    }
    Instances moved = new Instances(rows);
    for (int j = 0; j < rows.numAttributes(); j++) {
      for (int i = 0; rows.attribute(j).isDate() && i < rows.size(); i++) {
        if (!rows.get(i).isMissing(j)) {
          moved.get(i).setValue(j, inUtc(rows.attribute(j), rows.get(i).value(j)));
        }
      }
    }
    return PlannedRows.like(rows, moved);
  }

  /** A row of the same weight and kind as {@code like}, with these values. */
  public static Instance row(Instance like, double[] values, Instances header) {
    Instance row =
        like instanceof SparseInstance
            ? new SparseInstance(like.weight(), values)
            : new DenseInstance(like.weight(), values);
    row.setDataset(header);
    return row;
  }
}
