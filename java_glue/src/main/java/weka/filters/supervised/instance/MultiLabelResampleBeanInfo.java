package weka.filters.supervised.instance;

import java.beans.BeanInfo;
import java.beans.IntrospectionException;
import java.beans.PropertyDescriptor;
import java.beans.SimpleBeanInfo;
import lcosmeka.gui.SamplerList;

/** Gives the filter's sampler a list in the option dialogs. Java finds this class by its name. */
public class MultiLabelResampleBeanInfo extends SimpleBeanInfo {
  /** As an addition, so that all other properties are found as usual. */
  @Override
  public BeanInfo[] getAdditionalBeanInfo() {
    return new BeanInfo[] {new OfSampler()};
  }

  private static final class OfSampler extends SimpleBeanInfo {
    @Override
    public PropertyDescriptor[] getPropertyDescriptors() {
      try {
        PropertyDescriptor sampler = new PropertyDescriptor("sampler", MultiLabelResample.class);
        sampler.setPropertyEditorClass(SamplerList.class);
        return new PropertyDescriptor[] {sampler};
      } catch (IntrospectionException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
