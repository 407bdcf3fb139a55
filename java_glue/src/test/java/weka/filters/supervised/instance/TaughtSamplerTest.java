package weka.filters.supervised.instance;

import weka.filters.Filter;

public class TaughtSamplerTest extends ResamplingContract {
  public TaughtSamplerTest(String name) {
    super(name);
  }

  @Override
  public Filter getFilter() {
    return new TaughtSampler();
  }
}
