package lcosmeka.meka;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import lcosmeka.Options;
import lcosmeka.bridge.Message;
import lcosmeka.data.Cells;
import lcosmeka.data.Tables;
import weka.core.Instances;
import weka.core.OptionMetadata;

/** A wrapper that sets each label's threshold from the scores of folds that it held out. */
public abstract class TuningWrapper extends Wrapper implements Decides {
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

  @Override
  protected List<String> settings() {
    return List.of("objective=" + objective, "n_folds=" + folds);
  }

  /** Python is sent the whole rows, since copies stay in one fold. */
  protected final List<Step> plan(String operation, Instances rows) throws Exception {
    return Step.allOf(ask(operation, Tables.toMessage(Cells.withDatesInUtc(rows))));
  }

  /** A request for a decision. The scores that it is given must follow these steps' order. */
  protected static Message heldOut(List<Step> steps, Instances data) {
    int[] rows = steps.stream().flatMapToInt(step -> IntStream.of(step.heldOutRows())).toArray();
    int[] lengths = steps.stream().mapToInt(step -> step.heldOutRows().length).toArray();
    return Requests.withLabels(data).put("held_out", rows).put("held_out_lengths", lengths);
  }

  /** Trains a member for each step, and sets the thresholds by their held-out scores. */
  protected final void tune(List<Step> steps, Instances data, Consumer<Member> trained)
      throws Exception {
    List<double[]> scores = new ArrayList<>();
    for (Step step : steps) {
      Member member = new Member(m_Classifier, step.training(data, getPython()));
      Collections.addAll(scores, member.confidences(step.heldOut(data)));
      trained.accept(member);
    }
    Message reply = ask("thresholds", heldOut(steps, data).put("scores", scores));
    thresholds = new Thresholds(reply, data);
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
