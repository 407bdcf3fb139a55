package weka.filters.supervised.instance;

import weka.filters.Filter;

public class MultiLabelResampleTest extends ResamplingContract {
  public MultiLabelResampleTest(String name) {
    super(name);
  }

  @Override
  public Filter getFilter() {
    return new MultiLabelResample();
  }
}
