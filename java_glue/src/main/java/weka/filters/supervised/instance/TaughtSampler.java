package weka.filters.supervised.instance;

import java.util.List;
import lcosmeka.Options;
import lcosmeka.ResamplingFilter;
import weka.core.OptionMetadata;

/** New rows between old ones, labelled by a classifier that is trained in Python. */
public class TaughtSampler extends ResamplingFilter {
  private static final long serialVersionUID = 1L;

  /** What the teacher's thresholds optimise, spelled as in Python. */
  public enum Objective {
    macro_f1,
    micro_f1,
    hamming_loss
  }

  private String teacher = "auto";
  private Objective objective = Objective.macro_f1;
  private double samplingRatio = 3;
  private double rowWeight;

  @Override
  public String globalInfo() {
    return "Trains a strong classifier, the teacher, and adds rows that have its labels. A learner"
        + " that is trained on them finds more of the rare labels, and needs no Python to"
        + " predict.\n\n"
        + LEAK_WARNING;
  }

  @Override
  protected String samplerName() {
    return "taught";
  }

  @Override
  protected List<String> settings() {
    return List.of(
        "teacher=" + teacher,
        "objective=" + objective,
        "sampling_ratio=" + samplingRatio,
        "row_weight=" + (rowWeight == 0 ? "none" : rowWeight));
  }

  @OptionMetadata(
      displayName = "objective",
      description =
          "macro_f1 (default) finds the most rare labels, hamming_loss raises the fewest false"
              + " alarms, and micro_f1 lies between.",
      commandLineParamName = "objective",
      commandLineParamSynopsis = "-objective <name>",
      displayOrder = 1)
  public Objective getObjective() {
    return objective;
  }

  public void setObjective(Objective value) {
    objective = value;
  }

  public String objectiveTipText() {
    return tip("objective");
  }

  @OptionMetadata(
      displayName = "teacher",
      description =
          "Any learner of lcos-meka: auto (default), or the quicker Logistic." + Options.RUNS_CODE,
      commandLineParamName = "teacher",
      commandLineParamSynopsis = "-teacher <name>",
      displayOrder = 2)
  public String getTeacher() {
    return teacher;
  }

  public void setTeacher(String value) {
    teacher = value;
  }

  public String teacherTipText() {
    return tip("teacher");
  }

  @OptionMetadata(
      displayName = "samplingRatio",
      description = "The new rows for each original (default 3).",
      commandLineParamName = "P",
      commandLineParamSynopsis = "-P <number>",
      displayOrder = 3)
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
      displayName = "rowWeight",
      description =
          "A new row weighs this many times the row that it was made from. 0 (default) chooses"
              + " from 1 to 16, more where the rows lie close together.",
      commandLineParamName = "weight",
      commandLineParamSynopsis = "-weight <number>",
      displayOrder = 4)
  public double getRowWeight() {
    return rowWeight;
  }

  public void setRowWeight(double value) {
    rowWeight = value;
  }

  public String rowWeightTipText() {
    return tip("weight");
  }

  public static void main(String[] args) {
    TaughtSampler filter = new TaughtSampler();
    filter.run(filter, args);
  }
}
