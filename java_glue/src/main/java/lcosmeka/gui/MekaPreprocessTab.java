package lcosmeka.gui;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lcosmeka.ResamplingFilter;
import meka.gui.explorer.PreprocessTab;
import weka.core.Instances;
import weka.core.Utils;
import weka.filters.Filter;
import weka.filters.MultiFilter;

/** MEKA's tab puts the relation's old name back after a filter. This one keeps a sampler's mark. */
final class MekaPreprocessTab extends PreprocessTab {
  private static final long serialVersionUID = 1L;

  @Override
  protected void filterData(Filter filter, String newName) {
    List<Filter> steps = steps(filter).collect(Collectors.toList());
    if (steps.stream().noneMatch(ResamplingFilter.class::isInstance)) {
      super.filterData(filter, newName);
      return;
    }
    log("Filtering data: " + Utils.toCommandLine(filter));
    start(
        () -> {
          try {
            resample(steps);
          } catch (Exception e) {
            throw new IllegalStateException(e.getMessage(), e);
          }
        });
  }

  private static Stream<Filter> steps(Filter filter) {
    if (filter instanceof MultiFilter) {
      return Arrays.stream(((MultiFilter) filter).getFilters()).flatMap(MekaPreprocessTab::steps);
    }
    return Stream.of(filter);
  }

  private void resample(List<Filter> steps) throws Exception {
    MekaExplorer explorer = (MekaExplorer) getOwner();
    Resampling resampling = explorer.resampling();
    Instances data = getData();
    for (Filter step : steps) {
      Filter used = Filter.makeCopy(step);
      used.setInputFormat(data);
      Instances filtered = Filter.useFilter(data, used);
      if (!(step instanceof ResamplingFilter)) {
        filtered.setRelationName(data.relationName());
      } else if (!Leaks.isResampled(data)) {
        resampling = new Resampling(data, List.of(step));
      } else if (resampling != null) {
        resampling = resampling.followedBy(step);
      }
      data = filtered;
    }
    explorer.show(data, resampling);
    log("Data filtered successfully!");
  }
}
