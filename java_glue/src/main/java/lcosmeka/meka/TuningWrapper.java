package lcosmeka.meka;

import lcosmeka.Options;
import lcosmeka.bridge.Message;
import lcosmeka.data.Columns;
import lcosmeka.data.Tables;
import weka.core.Instances;
import weka.core.OptionMetadata;

/** A wrapper that sets each label's threshold from the scores of folds that it held out. */
public abstract class TuningWrapper extends Wrapper {
  private static final long serialVersionUID = 1L;

  /** What the thresholds optimise, spelled as in Python. */
  public enum Objective {
    macro_f1,
    micro_f1,
    hamming_loss
  }

  private Objective objective = Objective.macro_f1;
  private int folds = 3;

  protected Thresholds thresholds;

  @OptionMetadata(
      displayName = "objective",
      description = "What the thresholds optimise: macro_f1 (default), micro_f1 or hamming_loss.",
      commandLineParamName = "objective",
      commandLineParamSynopsis = "-objective <name>",
      displayOrder = 10)
  public Objective getObjective() {
    return objective;
  }

  public void setObjective(Objective value) {
    objective = value;
  }

  public String objectiveTipText() {
    return Options.tip(this, "objective");
  }

  @OptionMetadata(
      displayName = "folds",
      description = "The folds into which the training rows are split (default 3).",
      commandLineParamName = "folds",
      commandLineParamSynopsis = "-folds <int>",
      displayOrder = 11)
  public int getFolds() {
    return folds;
  }

  public void setFolds(int value) {
    folds = value;
  }

  public String foldsTipText() {
    return Options.tip(this, "folds");
  }

  /**
   * The whole rows, since copies stay in one fold, and the options that Python's twin takes too.
   */
  protected Message request(Instances data) {
    return Tables.toMessage(data)
        .put("objective", objective.toString())
        .put("n_folds", new int[] {folds});
  }

  /** One of a plan's sets of rows, under a name that says which of them a sampler added. */
  protected static Instances planned(Instances data, Message plan, String use, int number) {
    Instances rows = Columns.take(data, plan.intLists(use + "_rows")[number]);
    rows.setRelationName(plan.texts(use + "_relations")[number]);
    return rows;
  }

  /** The thresholds that were set, on the scale of the wrapped classifier's confidences. */
  public double[] tunedThresholds() {
    return thresholds.values();
  }

  @Override
  protected String trainedModel() {
    return thresholds.toString();
  }
}
