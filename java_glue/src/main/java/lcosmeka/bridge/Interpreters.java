package lcosmeka.bridge;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Pythons that may have lcos-meka. */
public final class Interpreters {
  private static final String RECORDED = "lcos-meka-python.txt";
  private static final boolean ON_WINDOWS = File.separatorChar == '\\';

  /** On Windows, python.org's installer puts only its launcher, py, on PATH. */
  private static final List<String> NAMES =
      ON_WINDOWS
          ? List.of("python.exe", "python3.exe", "py.exe")
          : List.of("python3", "python", "python3.13", "python3.12", "python3.11");

  private Interpreters() {}

  /** The one that made the jar or class path, the one that the set-up made, and those on PATH. */
  static List<String> candidates() {
    return Stream.concat(Stream.of(recorded(), ownPython().toString()), onPath().stream())
        .filter(Interpreters::isProgram)
        .distinct()
        .collect(Collectors.toList());
  }

  /** One for each protocol, so that a newer jar does not find an older package there. */
  public static Path ownEnvironment() {
    return Path.of(System.getProperty("user.home"), ".lcos-meka", "python-" + Message.VERSION);
  }

  public static Path ownPython() {
    return ownEnvironment().resolve(ON_WINDOWS ? "Scripts/python.exe" : "bin/python");
  }

  public static List<String> onPath() {
    String path = System.getenv("PATH");
    List<String> found = new ArrayList<>();
    for (String folder : (path == null ? "" : path).split(File.pathSeparator)) {
      // An empty entry would be the working folder, which may be anyone's data.
      if (!folder.isEmpty()) {
        NAMES.forEach(name -> found.add(new File(folder.replace("\"", ""), name).getPath()));
      }
    }
    found.removeIf(program -> !isProgram(program));
    return found;
  }

  private static boolean isProgram(String path) {
    return new File(path).isFile() && new File(path).canExecute();
  }

  private static String recorded() {
    try (InputStream in = Interpreters.class.getClassLoader().getResourceAsStream(RECORDED)) {
      return in == null ? "" : new String(in.readAllBytes(), StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
