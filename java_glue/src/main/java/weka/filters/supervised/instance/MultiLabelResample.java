package weka.filters.supervised.instance;

import lcosmeka.Options;
import lcosmeka.ResamplingFilter;
import lcosmeka.gui.SamplerList;
import weka.core.OptionMetadata;

/** Any sampler of the Python registry, by name. */
public class MultiLabelResample extends ResamplingFilter {
  private static final long serialVersionUID = 1L;

  private String sampler = "lcos";

  @Override
  public String globalInfo() {
    return "Resamples multi-label data with any sampler of lcos-meka.\n\n" + LEAK_WARNING;
  }

  @Override
  protected String samplerName() {
    return sampler;
  }

  @OptionMetadata(
      displayName = "sampler",
      description =
          "One of "
              + SamplerList.NAMES
              + " (default lcos). Add any parameters, as in lcos(k_neighbors=3). Samplers joined"
              + " by + run in turn."
              + Options.RUNS_CODE,
      commandLineParamName = "sampler",
      commandLineParamSynopsis = "-sampler <name>",
      displayOrder = 1)
  public String getSampler() {
    return sampler;
  }

  public void setSampler(String value) {
    sampler = value;
  }

  public String samplerTipText() {
    return tip("sampler");
  }

  public static void main(String[] args) {
    MultiLabelResample filter = new MultiLabelResample();
    filter.run(filter, args);
  }
}
