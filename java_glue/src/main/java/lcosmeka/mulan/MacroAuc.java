package lcosmeka.mulan;

import java.util.ArrayList;
import java.util.TreeMap;
import mulan.evaluation.measure.ConfidenceMeasureBase;

/** The mean area under the ROC curve of the labels that have both values. A tie counts half. */
public class MacroAuc extends ConfidenceMeasureBase {
  private static final long serialVersionUID = 1L;

  /** For each label and confidence, how many negative and positive rows got it. */
  private final ArrayList<TreeMap<Double, long[]>> counts = new ArrayList<>();

  @Override
  protected void updateConfidence(double[] confidences, boolean[] truth) {
    for (int j = 0; j < truth.length; j++) {
      if (j == counts.size()) {
        counts.add(new TreeMap<>());
      }
      counts.get(j).computeIfAbsent(confidences[j], c -> new long[2])[truth[j] ? 1 : 0]++;
    }
  }

  @Override
  public double getValue() {
    return counts.stream()
        .mapToDouble(MacroAuc::area)
        .filter(area -> !Double.isNaN(area))
        .average()
        .orElse(Double.NaN);
  }

  private static double area(TreeMap<Double, long[]> byConfidence) {
    double negatives = 0;
    double positives = 0;
    double rightPairs = 0;
    for (long[] tied : byConfidence.values()) {
      rightPairs += tied[1] * (negatives + tied[0] / 2.0);
      negatives += tied[0];
      positives += tied[1];
    }
    return rightPairs / (negatives * positives);
  }

  @Override
  public String getName() {
    return "Macro-averaged AUC";
  }

  @Override
  public double getIdealValue() {
    return 1;
  }

  @Override
  public void reset() {
    counts.clear();
  }
}
