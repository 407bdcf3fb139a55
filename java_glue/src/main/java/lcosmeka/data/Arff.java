package lcosmeka.data;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.converters.ArffLoader.ArffReader;

/** Weka's own ARFF reader and writer, over UTF-8 bytes and without rounding. */
public final class Arff {
  /** Enough for the smallest double. Weka's default of 6 would turn 4.9e-7 into 0. */
  public static final int DECIMALS = 340;

  private Arff() {}

  public static Instances read(byte[] text) throws IOException {
    Reader in = new InputStreamReader(new ByteArrayInputStream(text), StandardCharsets.UTF_8);
    return new ArffReader(new BufferedReader(in)).getData();
  }

  /** The header of one data set above the rows of another, which may be the same. */
  public static byte[] write(Instances header, Instances rows) throws IOException {
    return write(header, rows, DECIMALS, StandardCharsets.UTF_8);
  }

  public static byte[] write(Instances header, Instances rows, int decimals, Charset charset)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Writer out = new OutputStreamWriter(bytes, charset)) {
      out.write(new Instances(header, 0).toString());
      for (Instance row : rows) {
        out.write(row.toStringMaxDecimalDigits(decimals));
        out.write('\n');
      }
    }
    return bytes.toByteArray();
  }

  static String exactText(Instance row) {
    return row.toStringMaxDecimalDigits(DECIMALS);
  }
}
