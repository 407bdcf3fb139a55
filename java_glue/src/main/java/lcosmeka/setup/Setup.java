package lcosmeka.setup;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import lcosmeka.bridge.Interpreters;
import lcosmeka.bridge.Python;
import lcosmeka.bridge.ResamplingException;

/** Makes a Python environment from the wheel that the package carries. */
public final class Setup {
  private static final String WHEEL = "lcos-meka.whl";
  private static final String WHEELS_NAME = "lcos-meka-wheel.txt";
  private static final String IS_NEW_ENOUGH =
      "import sys, venv; sys.exit(sys.version_info < (3, 11))";

  private Setup() {}

  /** Returns the new interpreter. Each line of the log also goes to a file beside it. */
  public static String install(Consumer<String> listener) throws Exception {
    Path folder = Interpreters.ownEnvironment();
    Path logFile = Files.createDirectories(folder).resolveSibling("setup.log");
    Files.deleteIfExists(logFile);
    Consumer<String> log = listener.andThen(line -> append(line, logFile));
    Path wheel = unpackedWheel(folder.getParent());
    String python = Interpreters.ownPython().toString();
    try {
      boolean isMade =
          succeeds(log, basePython(log), "-m", "venv", "--clear", folder.toString())
              && succeeds(log, python, "-m", "pip", "install", "--no-input", wheel.toString());
      if (!isMade) {
        throw new IOException(
            "The installation failed, and " + logFile + " says why. It needs the internet.");
      }
    } finally {
      Files.delete(wheel);
    }
    return Python.working();
  }

  private static Path unpackedWheel(Path folder) throws IOException {
    ClassLoader jar = Setup.class.getClassLoader();
    try (InputStream name = jar.getResourceAsStream(WHEELS_NAME);
        InputStream content = jar.getResourceAsStream(WHEEL)) {
      if (name == null) {
        throw new IOException("This jar carries no wheel. Use one from lcos-meka weka-package.");
      }
      Path wheel = folder.resolve(new String(name.readAllBytes(), StandardCharsets.UTF_8));
      Files.copy(content, wheel, StandardCopyOption.REPLACE_EXISTING);
      return wheel;
    }
  }

  private static String basePython(Consumer<String> log) throws IOException, InterruptedException {
    for (String python : Interpreters.onPath()) {
      if (succeeds(log, python, "-c", IS_NEW_ENOUGH)) {
        return python;
      }
    }
    throw new IOException(
        "There is no Python 3.11 or newer on PATH. Install one from python.org, which needs no"
            + " administrator, and start this program again.");
  }

  private static boolean succeeds(Consumer<String> log, String... command)
      throws IOException, InterruptedException {
    log.accept("> " + String.join(" ", command));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("PYTHONIOENCODING", "utf-8");
    builder.environment().put("PYTHONUNBUFFERED", "1");
    Process process = builder.start();
    // A read from a pipe cannot be interrupted, but the wait for the process can.
    Thread reader = new Thread(() -> copy(process.getInputStream(), log));
    reader.setDaemon(true);
    reader.start();
    try {
      int status = process.waitFor();
      reader.join();
      return status == 0;
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  private static void copy(InputStream output, Consumer<String> log) {
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(output, StandardCharsets.UTF_8))) {
      lines.lines().forEach(log);
    } catch (IOException | UncheckedIOException e) {
      log.accept("Stopped.");
    }
  }

  private static void append(String line, Path file) {
    try {
      Files.writeString(file, line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The same as the button, for a machine without a screen. */
  public static void main(String[] args) throws Exception {
    String python;
    try {
      python = Python.working();
    } catch (ResamplingException e) {
      python = install(System.out::println);
    }
    System.out.println("Ready. lcos-meka uses " + python + ".");
  }
}
