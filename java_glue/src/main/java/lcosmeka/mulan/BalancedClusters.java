package lcosmeka.mulan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import mulan.classifier.meta.ConstrainedKMeans;
import mulan.data.DataUtils;
import weka.core.Attribute;
import weka.core.Instances;

/**
 * Mulan's balanced clustering of labels, without its endless loop.
 *
 * <p>A cluster holds at most ceil(labels / k). Mulan drops clusters that start equal or run empty,
 * and loops for ever once those that are left cannot hold every label. So each iteration is tried
 * only after the one before has been seen to leave enough.
 */
final class BalancedClusters {
  private static final int MULAN_ITERATIONS = 20;

  private BalancedClusters() {}

  /** The clusters that Mulan finds, or nothing where it would find none. */
  static Optional<List<List<String>>> of(List<String> labels, Instances data, int k)
      throws Exception {
    Instances columns = transposed(labels, data);
    int capacity = (labels.size() + k - 1) / k;
    long distinct =
        columns.stream().map(c -> Arrays.toString(c.toDoubleArray())).distinct().count();
    if (distinct * capacity < labels.size()) {
      return Optional.empty();
    }
    double[][] before = null;
    for (int iterations = 0; iterations <= MULAN_ITERATIONS; iterations++) {
      ConstrainedKMeans clusterer = new ConstrainedKMeans();
      boolean finished = build(clusterer, columns, k, iterations);
      if (clusterer.getNumClusters() * capacity < labels.size()) {
        break;
      }
      double[][] centres =
          clusterer.getClusterCentroids().stream()
              .map(centre -> centre.toDoubleArray())
              .toArray(double[][]::new);
      if (finished && (iterations == MULAN_ITERATIONS || Arrays.deepEquals(centres, before))) {
        List<List<String>> clusters = empty(k);
        for (int i = 0; i < labels.size(); i++) {
          clusters.get(clusterer.clusterInstance(columns.instance(i))).add(labels.get(i));
        }
        return Optional.of(clusters);
      }
      before = centres;
    }
    return Optional.empty();
  }

  /** The labels dealt out in turn, like cards. */
  static List<List<String>> dealt(List<String> labels, int k) {
    List<List<String>> clusters = empty(k);
    for (int i = 0; i < labels.size(); i++) {
      clusters.get(i % k).add(labels.get(i));
    }
    return clusters;
  }

  private static boolean build(ConstrainedKMeans clusterer, Instances data, int k, int iterations)
      throws Exception {
    clusterer.setMaxIterations(iterations);
    clusterer.setNumClusters(k);
    try {
      clusterer.buildClusterer(data);
      return true;
    } catch (NullPointerException | IndexOutOfBoundsException e) {
      return false; // How it ends when a cluster runs empty in its last iteration.
    }
  }

  private static List<List<String>> empty(int k) {
    List<List<String>> clusters = new ArrayList<>();
    while (clusters.size() < k) {
      clusters.add(new ArrayList<>());
    }
    return clusters;
  }

  private static Instances transposed(List<String> labels, Instances data) {
    ArrayList<Attribute> rows = new ArrayList<>();
    while (rows.size() < data.numInstances()) {
      rows.add(new Attribute("row" + rows.size()));
    }
    Instances columns = new Instances("labels", rows, labels.size());
    for (String label : labels) {
      double[] values = data.attributeToDoubleArray(data.attribute(label).index());
      columns.add(DataUtils.createInstance(data.instance(0), 1, values));
    }
    return columns;
  }
}
