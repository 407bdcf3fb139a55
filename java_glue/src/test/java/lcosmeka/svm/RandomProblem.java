package lcosmeka.svm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** A task whose size, flaws and options are all drawn from a seed. A third have no flaw. */
public final class RandomProblem {
  private static final int FEWEST_ROWS = 5;
  private static final int MOST_ROWS = 500;
  private static final int MOST_FEATURES = 40;
  private static final int NEW_ROWS = 200;
  private static final List<String> VALUES = List.of("a", "b", "c", "d");

  public final Instances training;
  public final Instances newRows;
  public final String options;

  private final SplittableRandom random;
  private final boolean plain;
  private final double[] scales;
  private final double[] effects;
  private final double noise;
  private final double zeroShare;
  private final double missingShare;

  public RandomProblem(int seed) {
    random = new SplittableRandom(seed);
    plain = random.nextInt(3) == 0;
    int rows = (int) logUniform(FEWEST_ROWS, MOST_ROWS + 1);
    int features = (int) logUniform(1, MOST_FEATURES + 1);
    double spread = sometimes(10, 1);
    scales = random.doubles(features, -1, 1).map(power -> Math.pow(spread, power)).toArray();
    effects = random.doubles(features, -1, 1).toArray();
    noise = logUniform(0.01, 3);
    zeroShare = sometimes(0.8, 0);
    missingShare = sometimes(0.15, 0);
    Instances header = header(features, (int) sometimes(random.nextInt(3, 5), 2));
    training = withFlaws(classified(header, rows));
    newRows = classified(header, NEW_ROWS);
    double cost = sometimes(logUniform(1e-3, 100), 1);
    options = "-C " + cost + " -N " + (int) sometimes(random.nextInt(1, 3), 0);
  }

  private double logUniform(double least, double most) {
    return Math.exp(random.nextDouble(Math.log(least), Math.log(most)));
  }

  private double sometimes(double unusual, double usual) {
    return !plain && random.nextInt(3) == 0 ? unusual : usual;
  }

  private boolean chance(double share) {
    return random.nextDouble() < share;
  }

  private double bellShaped() {
    return random.doubles(3, -1, 1).sum();
  }

  private Instances header(int features, int classes) {
    double nominalShare = sometimes(random.nextBoolean() ? 0.4 : 1, 0);
    ArrayList<Attribute> columns = new ArrayList<>();
    for (int j = 0; j < features; j++) {
      List<String> values = VALUES.subList(0, random.nextInt(2, VALUES.size() + 1));
      columns.add(chance(nominalShare) ? new Attribute("x" + j, values) : new Attribute("x" + j));
    }
    columns.add(new Attribute("class", VALUES.subList(0, classes)));
    Instances header = new Instances("random", columns, 0);
    header.setClassIndex(features);
    return header;
  }

  /** The classes are bands of a noisy linear score. The first has from half to 98% of the rows. */
  private Instances classified(Instances header, int count) {
    Instances rows = new Instances(header, count);
    double[] scores = new double[count];
    for (int i = 0; i < count; i++) {
      double[] values = new double[header.numAttributes()];
      scores[i] = noise * bellShaped();
      for (int j = 0; j < effects.length; j++) {
        Attribute column = header.attribute(j);
        double value = column.isNominal() ? random.nextInt(column.numValues()) : bellShaped();
        value = chance(zeroShare) ? 0 : value;
        scores[i] += effects[j] * value;
        value *= column.isNominal() ? 1 : scales[j];
        values[j] = chance(missingShare) ? Double.NaN : value;
      }
      rows.add(new DenseInstance(1, values));
    }
    double[] sorted = Arrays.stream(scores).sorted().toArray();
    int rare = (int) Math.ceil(count * logUniform(0.02, 0.5));
    for (int i = 0; i < count; i++) {
      int fromTop = count - 1 - Arrays.binarySearch(sorted, scores[i]);
      rows.get(i).setClassValue(fromTop < rare ? 1 + fromTop * (rows.numClasses() - 1) / rare : 0);
    }
    return rows;
  }

  /** Adds weights, duplicates and contradictions, and stores rows with many zeros as sparse. */
  private Instances withFlaws(Instances rows) {
    double heaviest = sometimes(random.nextBoolean() ? 1.01 : 20, 1);
    double duplicateShare = sometimes(0.4, 0);
    double contradictedShare = sometimes(0.15, 0);
    Instances flawed = new Instances(rows, 0);
    for (Instance row : rows) {
      row.setWeight(Math.pow(heaviest, random.nextDouble(-1, 1)));
      do {
        flawed.add(zeroShare > 0 ? new SparseInstance(row) : row);
      } while (chance(duplicateShare));
      if (chance(contradictedShare)) {
        row.setClassValue((row.classValue() + 1) % rows.numClasses());
        flawed.add(zeroShare > 0 ? new SparseInstance(row) : row);
      }
    }
    return flawed;
  }
}
