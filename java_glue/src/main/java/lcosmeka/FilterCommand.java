package lcosmeka;

import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import lcosmeka.bridge.Python;
import lcosmeka.data.Arff;
import lcosmeka.data.WholeFiles;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.converters.ConverterUtils.DataSource;
import weka.filters.Filter;

/**
 * A filter's command line, with Weka's options. Weka's own rounds to six decimals, reads UTF-8 in
 * Windows' code page, empties the output before it knows the result, and ends an error with 0.
 */
final class FilterCommand {
  private Charset charset = StandardCharsets.UTF_8;

  private FilterCommand() {}

  static void run(ResamplingFilter filter, String[] args) {
    try {
      if (Utils.getOptionPos('h', args) >= 0) {
        Filter.filterFile(filter, args); // It gives the help as an exception.
      }
    } catch (Exception help) {
      System.err.println(help.getMessage());
      return;
    }
    try {
      new FilterCommand().filter(filter, args);
    } catch (Exception e) {
      String cause = e.getMessage() == null ? e.toString() : e.getMessage();
      // That launcher's JVM runs only this command, and it would end any error with status 0.
      if (System.getProperty("sun.java.command", "").startsWith("weka.Run ")) {
        System.err.println(cause);
        System.exit(1);
      }
      throw new Failure(cause);
    }
  }

  private void filter(ResamplingFilter filter, String[] args) throws Exception {
    boolean hasSecondBatch = Utils.getFlag('b', args);
    String[] inputs = {Utils.getOption('i', args), Utils.getOption('r', args)};
    String[] outputs = {Utils.getOption('o', args), Utils.getOption('s', args)};
    String classIndex = Utils.getOption('c', args);
    String decimals = Utils.getOption("decimal", args);
    filter.setOptions(args);
    Utils.checkForRemainingOptions(args);
    if (hasSecondBatch && (inputs[0].isEmpty() || inputs[1].isEmpty())) {
      throw new IllegalArgumentException("With -b, name the two input files with -i and -r.");
    }
    Python.prepare(filter.getPython());
    for (int batch = 0; batch < (hasSecondBatch ? 2 : 1); batch++) {
      checkIsNoInput(outputs[batch], inputs);
      Instances rows = read(inputs[batch]);
      rows.setClassIndex(placeOf(classIndex, rows));
      if (batch == 0) {
        filter.setInputFormat(rows);
      }
      Instances result = Filter.useFilter(rows, filter);
      int digits = decimals.isEmpty() ? Arff.DECIMALS : Integer.parseInt(decimals);
      write(asArff(result, digits), outputs[batch]);
    }
  }

  private static void checkIsNoInput(String output, String[] inputs) throws IOException {
    for (String input : inputs) {
      boolean bothExist = new File(input).isFile() && new File(output).isFile();
      if (bothExist && Files.isSameFile(Path.of(input), Path.of(output))) {
        throw new IllegalArgumentException(output + " is an input. Choose another name.");
      }
    }
  }

  private static int placeOf(String classIndex, Instances rows) {
    switch (classIndex) {
      case "":
        return -1;
      case "first":
        return 0;
      case "last":
        return rows.numAttributes() - 1;
      default:
        return Integer.parseInt(classIndex) - 1;
    }
  }

  /** ARFF that is not UTF-8 was saved by a Weka in this machine's own encoding, and stays in it. */
  private Instances read(String file) throws Exception {
    if (!file.isEmpty() && !new File(file).isFile()) {
      throw new IllegalArgumentException("There is no file " + file + ".");
    }
    if (!file.isEmpty() && !file.toLowerCase(Locale.ROOT).endsWith(".arff")) {
      return new DataSource(file).getDataSet();
    }
    byte[] bytes = file.isEmpty() ? System.in.readAllBytes() : Files.readAllBytes(Path.of(file));
    String text;
    try {
      text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      charset = Charset.defaultCharset();
      text = new String(bytes, charset);
    }
    return new Instances(new StringReader(text.startsWith("\uFEFF") ? text.substring(1) : text));
  }

  /** In some locales Weka writes a minus sign or digits that it cannot read back. */
  private byte[] asArff(Instances rows, int digits) throws IOException {
    Locale users = Locale.getDefault(Locale.Category.FORMAT);
    Locale.setDefault(Locale.Category.FORMAT, Locale.ROOT);
    try {
      return Arff.write(rows, rows, digits, charset);
    } finally {
      Locale.setDefault(Locale.Category.FORMAT, users);
    }
  }

  private static void write(byte[] content, String file) throws IOException {
    if (file.isEmpty()) {
      System.out.write(content);
      System.out.flush();
      return;
    }
    WholeFiles.write(Path.of(file), content);
  }

  /** It ends a JVM of the filter's own with status 1, and Weka's Simple CLI only prints it. */
  private static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Failure(String cause) {
      super(cause, null, false, false);
    }

    @Override
    public String toString() {
      return getMessage();
    }
  }
}
