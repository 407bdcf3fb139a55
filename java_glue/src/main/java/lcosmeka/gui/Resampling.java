package lcosmeka.gui;

import java.util.ArrayList;
import java.util.List;
import meka.classifiers.multilabel.meta.ResampledClassifier;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.filters.Filter;

/** What the Preprocess tab resampled, and with which filters in turn. */
final class Resampling {
  final Instances original;
  final List<Filter> filters;

  Resampling(Instances original, List<Filter> filters) {
    this.original = original;
    this.filters = filters;
  }

  Resampling followedBy(Filter filter) {
    List<Filter> all = new ArrayList<>(filters);
    all.add(filter);
    return new Resampling(original, all);
  }

  /** The same filters, applied to the training rows alone, in place of any that it has. */
  Classifier around(Classifier chosen) throws Exception {
    Classifier classifier = chosen;
    while (classifier instanceof ResampledClassifier) {
      classifier = ((ResampledClassifier) classifier).getClassifier();
    }
    for (int i = filters.size() - 1; i >= 0; i--) {
      ResampledClassifier outer = new ResampledClassifier();
      outer.setFilter(Filter.makeCopy(filters.get(i)));
      outer.setClassifier(classifier);
      classifier = outer;
    }
    return classifier;
  }
}
