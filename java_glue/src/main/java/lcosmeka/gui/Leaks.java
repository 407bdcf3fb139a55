package lcosmeka.gui;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weka.core.Instances;
import weka.filters.supervised.instance.LCOS;
import weka.filters.supervised.instance.MultiLabelResample;
import weka.filters.supervised.instance.TaughtSampler;

/** Tells resampled data, and says why no score is taken on it. */
final class Leaks {
  static final String TITLE = "These rows were resampled";

  static final String OF_SPLITTING =
      "Resampled rows would be tested as well as trained on, so the scores would be too high.";

  static final String OF_TESTING =
      "This test set was resampled, so its scores would be false. Test on rows that were not.";

  private static final String SYNTHETIC_COLUMN = "lcos_synthetic";

  /** Weka's MultiFilter drops the mark, and writes the names of its filters instead. */
  private static final List<String> MARKS =
      List.of(
          "lcos-resampled",
          LCOS.class.getName(),
          TaughtSampler.class.getName(),
          MultiLabelResample.class.getName());

  private static final Pattern ORIGINALS = Pattern.compile("lcos-resampled-(\\d{1,9})-");

  private Leaks() {}

  /**
   * The rows that stand before the first added one; or all, if the relation does not count them.
   */
  static Instances originalRows(Instances data) {
    Matcher mark = ORIGINALS.matcher(data.relationName());
    int count = mark.find() ? Integer.parseInt(mark.group(1)) : 0;
    return count > 0 && count < data.size() ? new Instances(data, 0, count) : data;
  }

  static boolean isResampled(Instances data) {
    return data.attribute(SYNTHETIC_COLUMN) != null
        || MARKS.stream().anyMatch(data.relationName()::contains);
  }
}
