package lcosmeka.bridge;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The paths that were given to a -python option in this JVM.
 *
 * <p>A filter or classifier holds only a key. Weka copies it by serialisation, and the copy finds
 * the path; a model that is saved and opened elsewhere finds none, and takes that machine's Python.
 */
public final class NamedInterpreters {
  private static final Map<String, String> PATHS = new ConcurrentHashMap<>();

  private NamedInterpreters() {}

  public static String keyOf(String path) {
    String key = UUID.nameUUIDFromBytes(path.getBytes(StandardCharsets.UTF_8)).toString();
    if (!Confinement.holdsHere()) { // There the path could only come from a model's file.
      PATHS.put(key, path);
    }
    return key;
  }

  /** Empty for null, and for a key from another JVM. */
  public static String pathOf(String key) {
    return key == null ? "" : PATHS.getOrDefault(key, "");
  }
}
