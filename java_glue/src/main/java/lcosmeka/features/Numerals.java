package lcosmeka.features;

import java.io.Serializable;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lcosmeka.bridge.Message;
import lcosmeka.data.Cells;

/** Numbers in text, by the patterns of lcos_meka/schema/numerals.py. */
final class Numerals implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int[] SECONDS = {86_400, 3_600, 60, 1};
  private static final Pattern PIECE =
      Pattern.compile("(?i)nan|null|[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?");

  private final String mark;
  private final Pattern number;
  private final Pattern duration;

  Numerals(Message fields) {
    mark = fields.texts("decimal_mark")[0];
    number = Pattern.compile(fields.texts("number")[0]);
    duration = Pattern.compile(fields.texts("duration")[0]);
  }

  /** With any unit or grouping; a duration is its seconds. */
  double value(String text, String column) {
    String bare = text.strip();
    if (Cells.meansMissing(bare)) {
      return Double.NaN;
    }
    Matcher parts = duration.matcher(bare);
    if (parts.matches()) {
      double seconds = 0;
      for (int k = 0; k < SECONDS.length; k++) {
        String part = parts.group(k + 1);
        seconds += part == null ? 0 : SECONDS[k] * Double.parseDouble(part);
      }
      return seconds;
    }
    String digits = bare.replace('\u2212', '-').replaceAll("[^-+\\deE" + mark + "]", "");
    if (!number.matcher(bare).matches() || !digits.matches(".*\\d.*")) {
      throw refusal(text, column, "a number");
    }
    return Double.parseDouble(digits.replace(',', '.'));
  }

  /** A list of numbers in brackets. An empty cell is missing in every place. */
  static double[] vector(String text, int width, String column) {
    double[] numbers = new double[width];
    Arrays.fill(numbers, Double.NaN);
    if (!text.isBlank()) {
      String inside =
          text.substring(text.indexOf('[') + 1, Math.max(text.indexOf(']'), text.indexOf('[') + 1));
      numbers =
          PIECE
              .matcher(inside.replaceAll("np\\.\\w+", ""))
              .results()
              .mapToDouble(
                  piece -> piece.group(1) == null ? Double.NaN : Double.parseDouble(piece.group()))
              .toArray();
    }
    if (numbers.length != width) {
      throw refusal(text, column, "a list of " + width + " numbers");
    }
    return numbers;
  }

  private static IllegalArgumentException refusal(String text, String column, String wanted) {
    return new IllegalArgumentException(
        String.format(
            "'%.80s' in the column '%s' is not %s. Mend or empty it.", text, column, wanted));
  }
}
