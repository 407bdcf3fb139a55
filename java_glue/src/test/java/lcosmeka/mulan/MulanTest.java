package lcosmeka.mulan;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import lcosmeka.Samples;
import lcosmeka.data.Models;
import mulan.classifier.MultiLabelLearner;
import mulan.classifier.MultiLabelOutput;
import mulan.classifier.meta.HOMER;
import mulan.classifier.meta.HierarchyBuilder.Method;
import mulan.classifier.transformation.BinaryRelevance;
import mulan.evaluation.Evaluator;
import mulan.evaluation.MultipleEvaluation;
import mulan.evaluation.measure.Measure;
import org.junit.Test;
import weka.classifiers.functions.SMO;
import weka.core.Instance;
import weka.core.Instances;

public class MulanTest {
  private static MultiLabelLearner binaryRelevance() {
    return new BinaryRelevance(new SMO());
  }

  @Test
  public void theEvaluatorCrossValidatesAResampledLearner() throws Exception {
    List<Measure> measures = Measures.ofThePaper(4);
    Instances data = Samples.imbalanced(200, 4, 0);
    MultipleEvaluation plain =
        new Evaluator().crossValidate(binaryRelevance(), Samples.forMulan(data), measures, 3);
    MultipleEvaluation resampled =
        new Evaluator()
            .crossValidate(
                new ResampledLearner(binaryRelevance()), Samples.forMulan(data), measures, 3);
    String auc = new MacroAuc().getName();
    assertTrue(resampled.getMean(auc) > 0.7);
    assertTrue(resampled.getMean(auc) != plain.getMean(auc));
  }

  @Test
  public void macroAucCountsTiesAsHalfAndSkipsLabelsWithOneValue() {
    MacroAuc auc = new MacroAuc();
    double[] confidences = {0.9, 0.5, 0.5, 0.1};
    for (int i = 0; i < confidences.length; i++) {
      auc.update(
          new MultiLabelOutput(new double[] {confidences[i], 0.3}), new boolean[] {i < 2, false});
    }
    assertEquals(3.5 / 4, auc.getValue(), 1e-12);
  }

  @Test(timeout = 120_000)
  public void homerPredictsAsMulansDoes() throws Exception {
    for (int labels : new int[] {3, 4, 7, 11, 20}) {
      Instances data = Samples.imbalanced(150, labels, labels);
      RobustHomer ours = new RobustHomer(binaryRelevance(), 3);
      HOMER theirs = new HOMER(binaryRelevance(), 3, Method.BalancedClustering);
      ours.build(Samples.forMulan(data));
      assertEquals(0, ours.getNotes().length);
      PrintStream out = System.out;
      System.setOut(new PrintStream(OutputStream.nullOutputStream()));
      theirs.build(Samples.forMulan(data));
      System.setOut(out);
      assertArrayEquals(
          Models.outputs(theirs, data, labels), Models.outputs(ours, data, labels), 0);
    }
  }

  @Test(timeout = 120_000)
  public void homerTrainsOnEmptyAndIdenticalLabels() throws Exception {
    Instances data = Samples.imbalanced(80, 9, 0);
    for (Instance row : data) {
      for (int j = 1; j < 9; j++) {
        row.setValue(j, j == 1 ? row.value(0) : 0);
      }
    }
    RobustHomer homer = new RobustHomer(binaryRelevance(), 3);
    homer.build(Samples.forMulan(data));
    assertTrue(String.join(" ", homer.getNotes()).contains("too alike to cluster"));
    long right = 0;
    for (Instance row : data) {
      right += homer.makePrediction(row).getBipartition()[0] == (row.value(0) == 1) ? 1 : 0;
    }
    assertTrue(right > 60);
  }
}
