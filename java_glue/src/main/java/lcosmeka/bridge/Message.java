package lcosmeka.bridge;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Named arrays of text, numbers or bytes, as lcos_meka/messages/message.py states them. */
public final class Message {
  public static final int VERSION = 2;
  private static final int MAGIC = 0x534f434c; // "LCOS"
  private static final int TEXT = 0;
  private static final int INTS = 1;
  private static final int DOUBLES = 2;
  private static final int BYTES = 3;

  private final Map<String, Object> fields = new LinkedHashMap<>();

  public Message put(String name, String... values) {
    fields.put(name, values);
    return this;
  }

  public Message put(String name, int[] values) {
    fields.put(name, values);
    return this;
  }

  public Message put(String name, double[] values) {
    return put(name, values.length, target -> target.put(values));
  }

  public Message put(String name, byte[] values) {
    fields.put(name, values);
    return this;
  }

  /** Row after row. */
  public Message put(String name, List<double[]> rows) {
    int count = checkedSize(rows.stream().mapToLong(row -> 8L * row.length).sum()) / 8;
    return put(name, count, target -> rows.forEach(target::put));
  }

  /** Doubles that go straight into the bytes, which saves a copy of a whole data set. */
  public Message put(String name, int count, Consumer<DoubleBuffer> writer) {
    fields.put(name, new PendingDoubles(count, writer));
    return this;
  }

  public boolean has(String name) {
    return fields.containsKey(name);
  }

  public int fieldCount() {
    return fields.size();
  }

  public String[] texts(String name) {
    if (!has(name)) {
      throw new IllegalStateException("Python's reply lacks " + name + ". " + Worker.REINSTALL);
    }
    return (String[]) fields.get(name);
  }

  public int[] ints(String name) {
    return (int[]) fields.get(name);
  }

  /** A view of the bytes that this message was read from. */
  public DoubleBuffer doubles(String name) {
    return ((DoubleBuffer) fields.get(name)).duplicate();
  }

  public double[] doubleArray(String name) {
    DoubleBuffer values = doubles(name);
    double[] result = new double[values.remaining()];
    values.get(result);
    return result;
  }

  public byte[] bytes(String name) {
    return (byte[]) fields.get(name);
  }

  public double[][] doubleRows(String name, int width) {
    DoubleBuffer values = doubles(name);
    double[][] rows = new double[values.remaining() / width][width];
    for (double[] row : rows) {
      values.get(row);
    }
    return rows;
  }

  /** Lists of ints that come end to end, with their lengths in a field of their own. */
  public int[][] intLists(String name) {
    int[] lengths = ints(name + "_lengths");
    int[][] lists = new int[lengths.length][];
    for (int i = 0, start = 0; i < lists.length; start += lengths[i++]) {
      lists[i] = Arrays.copyOfRange(ints(name), start, start + lengths[i]);
    }
    return lists;
  }

  public byte[] toBytes() {
    long size = 12;
    for (Map.Entry<String, Object> field : fields.entrySet()) {
      size += 12 + utf8(field.getKey()).length + sizeOf(field.getValue());
    }
    ByteBuffer buffer = ByteBuffer.allocate(checkedSize(size)).order(ByteOrder.LITTLE_ENDIAN);
    buffer.putInt(MAGIC).putInt(VERSION).putInt(fields.size());
    fields.forEach((name, values) -> write(buffer, name, values));
    return buffer.array();
  }

  public static Message fromBytes(byte[] bytes) {
    return fromBytes(ByteBuffer.wrap(bytes));
  }

  public static Message fromBytes(ByteBuffer buffer) {
    buffer.order(ByteOrder.LITTLE_ENDIAN);
    if (buffer.remaining() < 12 || buffer.getInt() != MAGIC || buffer.getInt() != VERSION) {
      throw new IllegalArgumentException("This is no message of protocol version " + VERSION + ".");
    }
    Message message = new Message();
    for (int left = buffer.getInt(); left > 0; left--) {
      message.fields.put(readText(buffer), readValues(buffer));
    }
    return message;
  }

  /** A count of bytes as an int, or a refusal if no Java array can hold that many. */
  public static int checkedSize(long bytes) {
    if (bytes > Integer.MAX_VALUE - 16) {
      throw new IllegalArgumentException(
          "The data takes "
              + (bytes >> 20)
              + " MiB, and at most 2047 MiB can cross between Java and Python."
              + " Use sparse rows, or fewer.");
    }
    return (int) bytes;
  }

  private static long sizeOf(Object values) {
    if (values instanceof byte[]) {
      return ((byte[]) values).length;
    }
    if (values instanceof int[]) {
      return 4L * ((int[]) values).length;
    }
    if (values instanceof PendingDoubles) {
      return 8L * ((PendingDoubles) values).count;
    }
    long size = 0;
    for (String text : (String[]) values) {
      size += 4 + utf8(text).length;
    }
    return size;
  }

  private static void write(ByteBuffer buffer, String name, Object values) {
    writeText(buffer, name);
    if (values instanceof int[]) {
      int[] ints = (int[]) values;
      buffer.putInt(INTS).putInt(ints.length).asIntBuffer().put(ints);
      buffer.position(buffer.position() + 4 * ints.length);
    } else if (values instanceof byte[]) {
      buffer.putInt(BYTES).putInt(((byte[]) values).length).put((byte[]) values);
    } else if (values instanceof PendingDoubles) {
      PendingDoubles doubles = (PendingDoubles) values;
      doubles.writer.accept(buffer.putInt(DOUBLES).putInt(doubles.count).asDoubleBuffer());
      buffer.position(buffer.position() + 8 * doubles.count);
    } else {
      String[] texts = (String[]) values;
      buffer.putInt(TEXT).putInt(texts.length);
      for (String text : texts) {
        writeText(buffer, text);
      }
    }
  }

  private static Object readValues(ByteBuffer buffer) {
    int type = buffer.getInt();
    int count = buffer.getInt();
    if (type == INTS) {
      int[] ints = new int[count];
      buffer.asIntBuffer().get(ints);
      buffer.position(buffer.position() + 4 * count);
      return ints;
    }
    if (type == BYTES) {
      byte[] bytes = new byte[count];
      buffer.get(bytes);
      return bytes;
    }
    if (type == DOUBLES) {
      DoubleBuffer doubles = buffer.asDoubleBuffer().limit(count);
      buffer.position(buffer.position() + 8 * count);
      return doubles;
    }
    String[] texts = new String[count];
    for (int i = 0; i < count; i++) {
      texts[i] = readText(buffer);
    }
    return texts;
  }

  private static void writeText(ByteBuffer buffer, String text) {
    byte[] bytes = utf8(text);
    buffer.putInt(bytes.length).put(bytes);
  }

  private static String readText(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.getInt()];
    buffer.get(bytes);
    return new String(bytes, StandardCharsets.UTF_8);
  }

  private static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static final class PendingDoubles {
    final int count;
    final Consumer<DoubleBuffer> writer;

    PendingDoubles(int count, Consumer<DoubleBuffer> writer) {
      this.count = count;
      this.writer = writer;
    }
  }
}
