package weka.filters.supervised.instance;

import weka.filters.Filter;

public class LCOSTest extends ResamplingContract {
  public LCOSTest(String name) {
    super(name);
  }

  @Override
  public Filter getFilter() {
    return new LCOS();
  }
}
