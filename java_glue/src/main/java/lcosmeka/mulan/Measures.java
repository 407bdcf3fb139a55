package lcosmeka.mulan;

import java.util.ArrayList;
import java.util.List;
import mulan.evaluation.measure.HammingLoss;
import mulan.evaluation.measure.MacroFMeasure;
import mulan.evaluation.measure.Measure;
import mulan.evaluation.measure.RankingLoss;

/** Measures for Mulan's Evaluator, whose default list fails on Weka 3.9. */
public final class Measures {
  private Measures() {}

  /** Macro-F1, macro-AUC, Hamming loss and ranking loss, as in the LCOS paper. */
  public static List<Measure> ofThePaper(int labels) {
    return new ArrayList<>(
        List.of(new MacroFMeasure(labels), new MacroAuc(), new HammingLoss(), new RankingLoss()));
  }
}
