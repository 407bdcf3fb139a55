package lcosmeka.mulan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import mulan.classifier.MultiLabelLearner;
import mulan.classifier.MultiLabelOutput;
import mulan.classifier.meta.HMC;
import mulan.classifier.meta.HOMER;
import mulan.classifier.meta.HierarchyBuilder;
import mulan.classifier.meta.MultiLabelMetaLearner;
import mulan.data.DataUtils;
import mulan.data.LabelNodeImpl;
import mulan.data.LabelsMetaDataImpl;
import mulan.data.MultiLabelInstances;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.TechnicalInformation;

/**
 * HOMER with balanced clustering (Tsoumakas, Katakis and Vlahavas, 2008). It predicts as Mulan's
 * does wherever that trains, and also trains on identical, empty or too few labels.
 */
public class RobustHomer extends MultiLabelMetaLearner {
  private static final long serialVersionUID = 1L;

  private final int clusters;
  private final ArrayList<String> notes = new ArrayList<>();
  private HMC tree;
  private Instances header;

  public RobustHomer(MultiLabelLearner learner, int clusters) {
    super(learner);
    if (clusters < 2) {
      throw new IllegalArgumentException("HOMER needs at least 2 clusters; got " + clusters + ".");
    }
    this.clusters = clusters;
  }

  /** What the last build did where Mulan's HOMER would have hung or failed. */
  public String[] getNotes() {
    return notes.toArray(new String[0]);
  }

  @Override
  protected void buildInternal(MultiLabelInstances data) throws Exception {
    notes.clear();
    if (numLabels < clusters) {
      notes.add("There are fewer labels than clusters, so one learner predicts them all.");
    }
    LabelsMetaDataImpl hierarchy = new LabelsMetaDataImpl();
    List<String> labels = new ArrayList<>(data.getLabelsMetaData().getLabelNames());
    branches("MetaLabel ", labels, data.getDataSet()).forEach(hierarchy::addRootNode);
    MultiLabelInstances extended = HierarchyBuilder.createHierarchicalDataset(data, hierarchy);
    header = new Instances(extended.getDataSet(), 0);
    tree = new HMC(new NeverIfEmpty(baseLearner));
    tree.build(extended);
  }

  /** The nodes are named as in Mulan, because their names decide the order of their columns. */
  private List<LabelNodeImpl> branches(String prefix, List<String> labels, Instances data)
      throws Exception {
    List<LabelNodeImpl> nodes = new ArrayList<>();
    List<List<String>> groups = split(labels, data);
    for (int i = 0; i < groups.size(); i++) {
      List<String> group = groups.get(i);
      if (group.size() == 1) {
        nodes.add(new LabelNodeImpl(group.get(0)));
      } else if (group.size() > 1) {
        LabelNodeImpl node = new LabelNodeImpl(prefix + (i + 1));
        branches(node.getName() + ".", group, data).forEach(node::addChildNode);
        nodes.add(node);
        if (group.stream().noneMatch(label -> occurs(label, data))) {
          notes.add("The labels " + group + " have no positive row and are never predicted.");
        }
      }
    }
    return nodes;
  }

  private List<List<String>> split(List<String> labels, Instances data) throws Exception {
    if (labels.size() <= clusters) {
      return BalancedClusters.dealt(labels, clusters);
    }
    Optional<List<List<String>>> found = BalancedClusters.of(labels, data, clusters);
    if (found.isEmpty()) {
      notes.add("The labels " + labels + " are too alike to cluster and were dealt out evenly.");
    }
    return found.orElseGet(() -> BalancedClusters.dealt(labels, clusters));
  }

  private static boolean occurs(String label, Instances data) {
    return data.stream().anyMatch(row -> row.stringValue(data.attribute(label)).equals("1"));
  }

  @Override
  protected MultiLabelOutput makePredictionInternal(Instance row) throws Exception {
    double[] values = Arrays.copyOf(row.toDoubleArray(), header.numAttributes());
    Instance extended = DataUtils.createInstance(row, row.weight(), values);
    extended.setDataset(header);
    MultiLabelOutput output = tree.makePrediction(extended);
    return new MultiLabelOutput(
        Arrays.copyOf(output.getBipartition(), numLabels),
        Arrays.copyOf(output.getConfidences(), numLabels));
  }

  @Override
  public TechnicalInformation getTechnicalInformation() {
    return new HOMER().getTechnicalInformation();
  }

  @Override
  public String globalInfo() {
    return "HOMER that also trains on identical, empty or too few labels.";
  }

  /** The learner of one node, which gets no rows if none of its labels occurs. */
  private static final class NeverIfEmpty extends MultiLabelMetaLearner {
    private static final long serialVersionUID = 1L;
    private boolean empty;

    NeverIfEmpty(MultiLabelLearner learner) {
      super(learner);
    }

    @Override
    protected void buildInternal(MultiLabelInstances data) throws Exception {
      empty = data.getNumInstances() == 0;
      if (!empty) {
        baseLearner.build(data);
      }
    }

    @Override
    protected MultiLabelOutput makePredictionInternal(Instance row) throws Exception {
      return empty
          ? new MultiLabelOutput(new boolean[numLabels], new double[numLabels])
          : baseLearner.makePrediction(row);
    }

    @Override
    public TechnicalInformation getTechnicalInformation() {
      return new HOMER().getTechnicalInformation();
    }

    @Override
    public String globalInfo() {
      return "Predicts no label if it was trained on no row.";
    }
  }
}
