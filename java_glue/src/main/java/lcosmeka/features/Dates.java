package lcosmeka.features;

import java.util.regex.Pattern;
import lcosmeka.bridge.Message;

/** A date's place in time, the year, the week and the day; see lcos_meka/features/dates.py. */
final class Dates implements Maker {
  private static final long serialVersionUID = 1L;
  private static final double YEAR_DAYS = 365.2425;

  /** Counting Monday as 0, and days from 1 January 1970. */
  private static final int FIRST_WEEKDAY = 3;

  private static final int SATURDAY = 5;

  private final Pattern form;
  private final boolean dayFirst;

  /** Which of the seven numbers are used. */
  private final int[] parts;

  Dates(Message fields) {
    form = Pattern.compile(fields.texts("form")[0], Pattern.CASE_INSENSITIVE);
    dayFirst = fields.ints("day_first")[0] == 1;
    parts = fields.ints("parts");
  }

  @Override
  public int width() {
    return parts.length;
  }

  @Override
  public void make(String text, double[] row, int first) {
    String bare = text.strip();
    double days = form.matcher(bare).matches() ? DateTexts.days(bare, dayFirst) : Double.NaN;
    double weekday = Math.floorMod((long) Math.floor(days) + FIRST_WEEKDAY, 7);
    double season = 2 * Math.PI * (days / YEAR_DAYS);
    double hour = 2 * Math.PI * (days - Math.floor(days));
    double weekend = weekday >= SATURDAY ? 1 : 0;
    double[] all = {
      days, Math.sin(season), Math.cos(season), weekday, weekend, Math.sin(hour), Math.cos(hour)
    };
    for (int j = 0; j < parts.length; j++) {
      row[first + j] = Double.isNaN(days) ? Double.NaN : all[parts[j]];
    }
  }
}
