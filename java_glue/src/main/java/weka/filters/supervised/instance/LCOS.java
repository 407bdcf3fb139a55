package weka.filters.supervised.instance;

import java.util.List;
import lcosmeka.ResamplingFilter;
import weka.core.OptionMetadata;
import weka.core.TechnicalInformation;
import weka.core.TechnicalInformation.Field;
import weka.core.TechnicalInformationHandler;

/** Label correlation guided borderline oversampling for multi-label data. */
public class LCOS extends ResamplingFilter implements TechnicalInformationHandler {
  private static final long serialVersionUID = 1L;

  private double samplingRatio = 5;
  private int neighbors = 5;
  private double correlationThreshold = 0.6;
  private double innerThreshold = 0.2;

  @Override
  public String globalInfo() {
    return "Oversamples the rare labels of multi-label data at their borders with other labels.\n\n"
        + LEAK_WARNING
        + "\n\n"
        + getTechnicalInformation();
  }

  @Override
  public TechnicalInformation getTechnicalInformation() {
    TechnicalInformation paper = new TechnicalInformation(TechnicalInformation.Type.ARTICLE);
    paper.setValue(Field.AUTHOR, "Zhang and Mao and Cao and Liang and Yang and Li and Zaiane");
    paper.setValue(
        Field.TITLE,
        "Label correlation guided borderline oversampling for imbalanced multi-label data learning");
    paper.setValue(Field.JOURNAL, "Knowledge-Based Systems");
    paper.setValue(Field.YEAR, "2023");
    return paper;
  }

  @Override
  protected String samplerName() {
    return "lcos";
  }

  @Override
  protected List<String> settings() {
    return List.of(
        "sampling_ratio=" + samplingRatio,
        "k_neighbors=" + neighbors,
        "correlation_threshold=" + correlationThreshold,
        "inner_threshold=" + innerThreshold);
  }

  @OptionMetadata(
      displayName = "samplingRatio",
      description = "Seeds drawn for each row of the outer boundary; the paper's p (default 5).",
      commandLineParamName = "P",
      commandLineParamSynopsis = "-P <number>",
      displayOrder = 1)
  public double getSamplingRatio() {
    return samplingRatio;
  }

  public void setSamplingRatio(double value) {
    samplingRatio = value;
  }

  public String samplingRatioTipText() {
    return tip("P");
  }

  @OptionMetadata(
      displayName = "neighbors",
      description = "The number of nearest neighbours; the paper's k (default 5).",
      commandLineParamName = "K",
      commandLineParamSynopsis = "-K <int>",
      displayOrder = 2)
  public int getNeighbors() {
    return neighbors;
  }

  public void setNeighbors(int value) {
    neighbors = value;
  }

  public String neighborsTipText() {
    return tip("K");
  }

  @OptionMetadata(
      displayName = "correlationThreshold",
      description = "From 0 to 1: two labels are strongly correlated above it (default 0.6).",
      commandLineParamName = "tau",
      commandLineParamSynopsis = "-tau <number>",
      displayOrder = 3)
  public double getCorrelationThreshold() {
    return correlationThreshold;
  }

  public void setCorrelationThreshold(double value) {
    correlationThreshold = value;
  }

  public String correlationThresholdTipText() {
    return tip("tau");
  }

  @OptionMetadata(
      displayName = "innerThreshold",
      description =
          "From 0 to 1: inner rows whose scaled weight is below it are no seeds (default 0.2).",
      commandLineParamName = "beta",
      commandLineParamSynopsis = "-beta <number>",
      displayOrder = 4)
  public double getInnerThreshold() {
    return innerThreshold;
  }

  public void setInnerThreshold(double value) {
    innerThreshold = value;
  }

  public String innerThresholdTipText() {
    return tip("beta");
  }

  public static void main(String[] args) {
    LCOS filter = new LCOS();
    filter.run(filter, args);
  }
}
