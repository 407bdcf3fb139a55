package lcosmeka.meka;

import lcosmeka.ResamplingFilter;
import meka.classifiers.multilabel.ProblemTransformationMethod;
import meka.classifiers.multilabel.meta.BaggingML;
import meka.classifiers.multilabel.meta.EnsembleML;
import meka.classifiers.multilabel.meta.ResampledClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayesMultinomialText;
import weka.classifiers.functions.SGDText;
import weka.classifiers.meta.FilteredClassifier;
import weka.core.Capabilities;
import weka.core.Capabilities.Capability;
import weka.filters.Filter;

/**
 * Which classifiers learn from string attributes themselves.
 *
 * <p>Capabilities do not tell. The transformations of MEKA and Mulan, such as BR, declare those of
 * their base classifier, but look a test row's text up among the training texts.
 */
public final class StringReaders {
  private StringReaders() {}

  public static boolean readsStrings(Classifier classifier) throws Exception {
    if (classifier instanceof Wrapper) {
      return ((Wrapper) classifier).partsReadStrings();
    }
    if (classifier instanceof ResampledClassifier) {
      ResamplingFilter filter = (ResamplingFilter) ((ResampledClassifier) classifier).getFilter();
      boolean namesColumns = !filter.getIgnore().isEmpty(); // Then it must be shown them.
      return namesColumns || readsStrings(Traits.inner(classifier));
    }
    if (classifier instanceof FilteredClassifier) {
      Filter filter = ((FilteredClassifier) classifier).getFilter();
      return filter instanceof ResamplingFilter
          ? readsStrings(Traits.inner(classifier))
          : declaresStrings(filter.getCapabilities());
    }
    if (classifier instanceof BaggingML || classifier instanceof EnsembleML) {
      return readsStrings(Traits.inner(classifier));
    }
    if (classifier instanceof ProblemTransformationMethod) {
      checkLearnsFromNumbers(Traits.inner(classifier));
      return false;
    }
    return declaresStrings(classifier.getCapabilities());
  }

  /** Refuses the base classifier of a transformation if it would ignore every feature. */
  public static void checkLearnsFromNumbers(Classifier base) {
    if (base instanceof NaiveBayesMultinomialText || base instanceof SGDText) {
      throw new IllegalArgumentException(
          base.getClass().getSimpleName()
              + " reads only strings, and BR and its like hand it the wrong ones. Choose a"
              + " classifier of numbers, such as NaiveBayesMultinomial or FastSMO: the text is"
              + " turned into numbers for it.");
    }
  }

  private static boolean declaresStrings(Capabilities capabilities) {
    return capabilities.handles(Capability.STRING_ATTRIBUTES);
  }
}
