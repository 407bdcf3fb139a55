package lcosmeka.mulan;

import mulan.classifier.MultiLabelLearner;
import mulan.classifier.meta.RAkEL;
import mulan.classifier.transformation.BinaryRelevance;
import mulan.classifier.transformation.CalibratedLabelRanking;
import mulan.classifier.transformation.ClassifierChain;
import mulan.classifier.transformation.EnsembleOfClassifierChains;
import weka.classifiers.Classifier;
import weka.classifiers.functions.FastSMO;

/**
 * Mulan's transformations, set up as in the LCOS paper. The sizes are ECC's members, HOMER's
 * clusters, or RAkEL's label sets and their size.
 */
public final class PaperLearners {
  private PaperLearners() {}

  /** Over FastSMO, a learner with Mulan's answers whose machines share one copy of the data. */
  public static MultiLabelLearner over(Classifier base, String method, int... sizes) {
    if (!FastLearner.canUse(base)) {
      return mulansOwn(base, method, sizes);
    }
    FastSMO fast = (FastSMO) base;
    switch (method) {
      case "BR":
        return new FastBR(fast);
      case "CC":
        return new FastChains(fast);
      case "CLR":
        return new FastCLR(fast);
      case "ECC":
        return new FastChains(fast, sizes[0]);
      case "HOMER":
        return new FastHomer(fast, sizes[0]);
      default:
        return new FastRakel(fast, sizes[0], sizes[1]);
    }
  }

  /** Over any Weka classifier, to each copy of which it hands a copy of the data. */
  public static MultiLabelLearner mulansOwn(Classifier base, String method, int... sizes) {
    switch (method) {
      case "BR":
        return new BinaryRelevance(base);
      case "CC":
        return new ClassifierChain(base);
      case "CLR":
        return new CalibratedLabelRanking(base);
      case "ECC":
        return new EnsembleOfClassifierChains(base, sizes[0], true, true);
      case "HOMER":
        return new RobustHomer(new BinaryRelevance(base), sizes[0]);
      default:
        return new RAkEL(new RepeatablePowerset(base), sizes[0], sizes[1]);
    }
  }
}
