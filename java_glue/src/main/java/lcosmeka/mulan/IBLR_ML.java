package lcosmeka.mulan;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import mulan.data.MultiLabelInstances;
import weka.classifiers.Classifier;
import weka.classifiers.SingleClassifierEnhancer;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/** Mulan's IBLR_ML asks its classifiers about rows with no header, which Weka 3.9 refuses. */
public class IBLR_ML extends mulan.classifier.lazy.IBLR_ML {
  private static final long serialVersionUID = 1L;

  public IBLR_ML(int neighbors) {
    super(neighbors);
  }

  @Override
  protected void buildInternal(MultiLabelInstances data) throws Exception {
    super.buildInternal(data);
    Field field = mulan.classifier.lazy.IBLR_ML.class.getDeclaredField("classifier");
    field.setAccessible(true);
    Classifier[] byLabel = (Classifier[]) field.get(this);
    Instances header = header(numLabels);
    for (int label = 0; label < byLabel.length; label++) {
      byLabel[label] = new WithHeader(byLabel[label], header);
    }
  }

  /** The neighbours' share of each label, then the class. */
  private static Instances header(int labels) {
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (int label = 0; label < labels; label++) {
      attributes.add(new Attribute("share " + label));
    }
    attributes.add(new Attribute("class", List.of("0", "1")));
    Instances header = new Instances("neighbours", attributes, 0);
    header.setClassIndex(labels);
    return header;
  }

  private static final class WithHeader extends SingleClassifierEnhancer {
    private static final long serialVersionUID = 1L;
    private final Instances header;

    WithHeader(Classifier trained, Instances header) {
      m_Classifier = trained;
      this.header = header;
    }

    @Override
    public void buildClassifier(Instances rows) throws Exception {
      m_Classifier.buildClassifier(rows);
    }

    @Override
    public double[] distributionForInstance(Instance row) throws Exception {
      row.setDataset(header);
      return m_Classifier.distributionForInstance(row);
    }
  }
}
