package lcosmeka.data;

import java.io.File;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weka.core.Instances;
import weka.core.converters.ConverterUtils.DataSource;
import weka.filters.supervised.instance.LCOS;
import weka.filters.supervised.instance.MultiLabelResample;
import weka.filters.supervised.instance.TaughtSampler;

/** Tells resampled data, and says why no score is taken on it. */
public final class Leaks {
  public static final String TITLE = "These rows were resampled";

  public static final String OF_SPLITTING =
      "Resampled rows would be tested as well as trained on, so the scores would be too high.";

  public static final String OF_TESTING =
      "This test set was resampled, so its scores would be false. Test on rows that were not.";

  public static final String HONEST_WAY =
      "Use the original file, and put the classifier inside meta.ResampledClassifier, which"
          + " resamples the training rows alone.";

  private static final String SYNTHETIC_COLUMN = "lcos_synthetic";

  /** Weka's MultiFilter drops the mark, and writes the names of its filters instead. */
  private static final List<String> MARKS =
      List.of(
          "lcos-resampled",
          LCOS.class.getName(),
          TaughtSampler.class.getName(),
          MultiLabelResample.class.getName());

  private static final Pattern MARK = Pattern.compile(" ?lcos-resampled-(\\d{1,9})-[0-9a-f]*");

  private Leaks() {}

  /** What a sampler wrote into the relation's name, or null. */
  public static String markOf(Instances data) {
    Matcher mark = MARK.matcher(data.relationName());
    return mark.find() ? mark.group().strip() : null;
  }

  /** Puts it at the end of the name, where MEKA takes it for no option. */
  public static void mark(Instances data, String mark) {
    String[] parts = MARK.matcher(data.relationName()).replaceAll("").split(":", 2);
    parts[0] += " " + mark;
    data.setRelationName(String.join(":", parts));
  }

  /**
   * The rows that stand before the first added one; or all, if the relation does not count them.
   */
  public static Instances originalRows(Instances data) {
    Matcher mark = MARK.matcher(data.relationName());
    int count = mark.find() ? Integer.parseInt(mark.group(1)) : 0;
    return count > 0 && count < data.size() ? new Instances(data, 0, count) : data;
  }

  public static boolean isResampled(String file) {
    try {
      return new File(file).isFile() && isResampled(new DataSource(file).getStructure());
    } catch (Exception e) {
      return false; // Whoever is to use the file cannot read it either, and says why.
    }
  }

  public static boolean isResampled(Instances data) {
    return data.attribute(SYNTHETIC_COLUMN) != null
        || MARKS.stream().anyMatch(data.relationName()::contains);
  }
}
