package lcosmeka.data;

import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import lcosmeka.bridge.Message;
import weka.core.Attribute;
import weka.core.Instances;

/** Whole {@link Instances} to and from a message, so that they cross the bridge in one call. */
public final class Tables {
  private Tables() {}

  public static byte[] toBytes(Instances data) {
    return toMessage(data).toBytes();
  }

  public static Instances fromBytes(ByteBuffer bytes) throws IOException {
    return fromMessage(Message.fromBytes(bytes));
  }

  public static Instances fromMessage(Message message) throws IOException {
    Instances data = header(message);
    Rows.addTo(data, message);
    return data;
  }

  public static Message toMessage(Instances data) {
    int width = data.numAttributes();
    String[] names = new String[width];
    String[] patterns = new String[width];
    int[] types = new int[width];
    int[] valueCounts = new int[width];
    double[] weights = new double[width];
    List<String> values = new ArrayList<>();
    for (int j = 0; j < width; j++) {
      Attribute column = data.attribute(j);
      names[j] = column.name();
      types[j] = column.type();
      weights[j] = column.weight();
      patterns[j] =
          column.isRelationValued()
              ? new Instances(column.relation(), 0).toString()
              : column.getDateFormat();
      valueCounts[j] = column.numValues();
      for (int v = 0; v < valueCounts[j]; v++) {
        values.add(column.isRelationValued() ? bagText(column.relation(v)) : column.value(v));
      }
    }
    Message message =
        new Message()
            .put("relation", data.relationName())
            .put("class_index", new int[] {data.classIndex()})
            .put("names", names)
            .put("types", types)
            .put("patterns", patterns)
            .put("column_weights", weights)
            .put("value_counts", valueCounts)
            .put("values", values.toArray(new String[0]));
    Rows.write(data, message);
    byte[] kinship = PlannedRows.kinshipOf(data);
    return kinship == null ? message : message.put("kinship", kinship);
  }

  private static Instances header(Message message) throws IOException {
    String[] names = message.texts("names");
    String[] patterns = message.texts("patterns");
    int[] types = message.ints("types");
    int[] valueCounts = message.ints("value_counts");
    DoubleBuffer weights = message.doubles("column_weights");
    List<String> values = Arrays.asList(message.texts("values"));
    ArrayList<Attribute> columns = new ArrayList<>(names.length);
    for (int j = 0, first = 0; j < names.length; first += valueCounts[j++]) {
      List<String> own = values.subList(first, first + valueCounts[j]);
      columns.add(attribute(names[j], types[j], patterns[j], own));
      columns.get(j).setWeight(weights.get(j));
    }
    int rows = message.doubles("row_weights").limit();
    Instances header = new Instances(message.texts("relation")[0], columns, rows);
    header.setClassIndex(message.ints("class_index")[0]);
    return header;
  }

  private static Attribute attribute(String name, int type, String pattern, List<String> values)
      throws IOException {
    switch (type) {
      case Attribute.NOMINAL:
        return new Attribute(name, values);
      case Attribute.DATE:
        return new Attribute(name, pattern);
      case Attribute.STRING:
        Attribute text = new Attribute(name, (List<String>) null);
        values.forEach(text::addStringValue);
        return text;
      case Attribute.RELATIONAL:
        Attribute bags = new Attribute(name, new Instances(new StringReader(pattern)));
        for (String rows : values) {
          bags.addRelation(new Instances(new StringReader(pattern + rows)));
        }
        return bags;
      default:
        return new Attribute(name);
    }
  }

  private static String bagText(Instances bag) {
    return bag.stream().map(Arff::exactText).collect(Collectors.joining("\n"));
  }
}
