package lcosmeka.features;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Year;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the dates that lcos_meka/schema/dates.py takes for such, as pandas reads them. */
final class DateTexts {
  private static final double DAY_MILLISECONDS = 86_400_000;
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
  private static final Pattern MONTH = Pattern.compile(String.join("|", MONTHS));
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  /** An hour that minutes or am or pm follow, or a lone one after a T; then any offset. */
  private static final Pattern TIME =
      Pattern.compile(
          "(?:(?<=\\d)t(?=\\d\\d)|(?<!\\d)(?=\\d\\d?(?::| ?[ap]\\.?m)))(\\d\\d?)"
              + "(?::?(\\d\\d))?(?::?(\\d\\d))?(?:[.,](\\d+))?(?: ?([ap])\\.?m\\.?)?"
              + "(?: ?([-+])(\\d\\d):?(\\d\\d)?)?");

  private DateTexts() {}

  /** Since 1970, in UTC where the text names an offset. What is no date is NaN. */
  static double days(String text, boolean dayFirst) {
    String rest = text.toLowerCase(Locale.ROOT);
    try {
      Matcher time = TIME.matcher(rest);
      long milliseconds = 0;
      if (time.find()) {
        milliseconds = sinceMidnight(time);
        rest = rest.substring(0, time.start()) + " " + rest.substring(time.end());
      }
      return (date(rest, dayFirst).toEpochDay() * DAY_MILLISECONDS + milliseconds)
          / DAY_MILLISECONDS;
    } catch (DateTimeException | NumberFormatException e) {
      return Double.NaN;
    }
  }

  private static long sinceMidnight(Matcher time) {
    int hour = number(time, 1);
    if (time.group(5) != null && hour <= 12) {
      hour = hour % 12 + (time.group(5).equals("p") ? 12 : 0);
    }
    long seconds = LocalTime.of(hour, number(time, 2), number(time, 3)).toSecondOfDay();
    long offset = 60L * (60 * number(time, 7) + number(time, 8));
    seconds -= "-".equals(time.group(6)) ? -offset : offset;
    String fraction = time.group(4) == null ? "" : time.group(4);
    return 1000 * seconds + Integer.parseInt((fraction + "000").substring(0, 3));
  }

  private static int number(Matcher found, int group) {
    return found.group(group) == null ? 0 : Integer.parseInt(found.group(group));
  }

  private static LocalDate date(String text, boolean dayFirst) {
    List<String> numbers = new ArrayList<>();
    NUMBER.matcher(text).results().map(MatchResult::group).forEach(numbers::add);
    Matcher named = MONTH.matcher(text);
    if (named.find() && !numbers.isEmpty()) {
      int day = numbers.size() > 1 ? Integer.parseInt(numbers.get(0)) : 1;
      int year = year(numbers.get(numbers.size() - 1));
      return LocalDate.of(year, MONTHS.indexOf(named.group()) + 1, day);
    }
    if (numbers.size() == 2) {
      numbers.add("1");
    }
    if (numbers.size() != 3) {
      throw new DateTimeException(text);
    }
    int first = Integer.parseInt(numbers.get(0));
    int second = Integer.parseInt(numbers.get(1));
    if (numbers.get(0).length() > 2 || first > 31) {
      return LocalDate.of(year(numbers.get(0)), second, Integer.parseInt(numbers.get(2)));
    }
    boolean startsWithDay = first > 12 || dayFirst && second <= 12;
    int year = year(numbers.get(2));
    return startsWithDay ? LocalDate.of(year, second, first) : LocalDate.of(year, first, second);
  }

  /** One of two digits lies within fifty years of today. */
  private static int year(String digits) {
    int year = Integer.parseInt(digits);
    int earliest = Year.now().getValue() - 50;
    return digits.length() > 2 ? year : earliest + Math.floorMod(year - earliest, 100);
  }
}
