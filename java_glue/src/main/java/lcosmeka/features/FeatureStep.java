package lcosmeka.features;

import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import lcosmeka.bridge.Message;
import lcosmeka.data.Cells;
import lcosmeka.data.Tables;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/**
 * From a row with text and dates to numbers and nominals. Python fits it, and
 * lcos_meka/messages/features.py states it.
 *
 * <p>Saved models hold the fields of this package: add fields, but rename and retype none.
 */
public final class FeatureStep implements Serializable {
  private static final long serialVersionUID = 1L;

  /** What it makes: first the table's own features, and then each maker's. */
  private final Instances features;

  /** For each own feature, the attribute that it is read from. */
  private final int[] own;

  /** For each own feature, the width of the list in which it stands, or else 0. */
  private final int[] listWidths;

  private final Numerals numerals;
  private final Maker[] makers;

  /** For each maker, the attribute that it reads. */
  private final int[] sources;

  public FeatureStep(Message fields) throws IOException {
    features = Tables.fromMessage(Message.fromBytes(fields.bytes("features")));
    own = fields.ints("own");
    listWidths = fields.ints("list_widths");
    numerals = new Numerals(fields);
    sources = fields.ints("sources");
    Script script = fields.has("alone") ? new Script(fields) : null;
    makers = new Maker[sources.length];
    for (int k = 0; k < makers.length; k++) {
      Message maker = Message.fromBytes(fields.bytes("maker " + k));
      makers[k] = maker.has("terms") ? new Terms(maker, script) : new Dates(maker);
    }
  }

  /** With no row. */
  public Instances features() {
    return new Instances(features, 0);
  }

  /** The attributes that it reads. */
  public int[] inputs() {
    return IntStream.concat(Arrays.stream(own), Arrays.stream(sources)).distinct().toArray();
  }

  public boolean makesTerms() {
    return Arrays.stream(makers).anyMatch(Terms.class::isInstance);
  }

  public double[] apply(Instance row) {
    double[] values = new double[features.numAttributes()];
    int place = 0;
    while (place < own.length) {
      if (listWidths[place] == 0) {
        values[place] = read(row, own[place], features.attribute(place));
        place++;
      } else {
        String name = row.attribute(own[place]).name();
        double[] list = Numerals.vector(Cells.text(row, own[place]), listWidths[place], name);
        System.arraycopy(list, 0, values, place, list.length);
        place += list.length;
      }
    }
    for (int k = 0; k < makers.length; k++) {
      makers[k].make(Cells.text(row, sources[k]), values, place);
      place += makers[k].width();
    }
    return values;
  }

  private double read(Instance row, int column, Attribute feature) {
    if (row.isMissing(column) || row.attribute(column).isNumeric() && feature.isNumeric()) {
      return row.value(column);
    }
    String text = Cells.text(row, column);
    return feature.isNominal()
        ? Cells.placeOf(text, feature)
        : numerals.value(text, feature.name());
  }
}
