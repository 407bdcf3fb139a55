package lcosmeka.meka;

import java.io.Serializable;
import java.util.Arrays;
import lcosmeka.data.Columns;
import lcosmeka.data.Header;
import lcosmeka.export.MulanAnswerer;
import lcosmeka.gui.Hosts;
import mulan.classifier.MultiLabelLearner;
import mulan.data.LabelNodeImpl;
import mulan.data.LabelsMetaDataImpl;
import mulan.data.MultiLabelInstances;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** A Mulan learner that is trained on MEKA's data, and whose own choice of labels is kept. */
public final class MulanModel implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Header header;
  private final MulanAnswerer answerer;

  /** It leaves out the rows that have an unknown label, which Mulan would take for 0. */
  public MulanModel(MultiLabelLearner learner, Instances data) throws Exception {
    Hosts.trains();
    Requests.checkLabelCount(data);
    int labels = data.classIndex();
    header = new Header(data);
    Instances labelled = Member.labelledRows(null, data);
    int[] order =
        Columns.join(Columns.range(labels, data.numAttributes()), Columns.range(0, labels));
    Instances rows = Columns.select(labelled, order);
    LabelsMetaDataImpl names = new LabelsMetaDataImpl();
    for (int j = 0; j < labels; j++) {
      if (!data.attribute(j).isNominal() || !data.attribute(j).value(0).equals("0")) {
        throw new IllegalArgumentException(
            "The label '" + data.attribute(j).name() + "' must be declared {0,1}.");
      }
      names.addRootNode(new LabelNodeImpl(data.attribute(j).name()));
    }
    learner.build(new MultiLabelInstances(rows, names));
    boolean sparse = rows.stream().anyMatch(SparseInstance.class::isInstance);
    answerer = new MulanAnswerer(learner, rows, sparse, labels);
  }

  public double[] confidences(Instance row) throws Exception {
    Instance conformed = header.conformed(row);
    double[] values = conformed.toDoubleArray();
    double[] features = Arrays.copyOfRange(values, conformed.classIndex(), values.length);
    return header.inOrderOf(row, answerer.answer(features).forMeka());
  }
}
