package lcosmeka;

import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weka.core.Option;
import weka.core.OptionHandler;
import weka.core.Utils;
import weka.core.WekaPackageClassLoaderManager;

/** Tooltips from option descriptions, and classifiers from their short names. */
public final class Options {
  public static final String PYTHON =
      "The Python that has lcos-meka (default: LCOS_MEKA_PYTHON, or else the first that works of"
          + " the one that made the jar, the one that its set-up made, and those on PATH). A saved"
          + " model does not keep it.";
  public static final String SEED = "The seed; the same as random_state in Python (default 1).";
  public static final String RUNS_CODE =
      " Your own class is package.module:Class(a=1), from the working directory or PYTHONPATH."
          + " Such a name runs that module's code.";

  private static final List<String> WEKA =
      packages("weka.classifiers.", "functions.", "trees.", "bayes.", "lazy.", "rules.", "meta.");
  private static final List<String> MEKA =
      packages(
          "meka.classifiers.",
          "multilabel.",
          "multilabel.meta.",
          "multilabel.incremental.",
          "multilabel.incremental.meta.",
          "multilabel.neurofuzzy.",
          "multitarget.",
          "multitarget.meta.",
          "multitarget.incremental.");

  private Options() {}

  /** An option's description, for the tools that look for a TipText method. */
  public static String tip(OptionHandler owner, String flag) {
    for (Option option : Collections.list(owner.listOptions())) {
      if (option.name().equals(flag)) {
        return option.description().strip();
      }
    }
    throw new IllegalArgumentException("There is no option -" + flag);
  }

  /** The full name of a class, or of a Weka classifier's short name; otherwise null. */
  public static String wekaClass(String name) {
    return find(name, WEKA);
  }

  /** The full name of a class, or of a MEKA classifier's short name; otherwise null. */
  public static String mekaClass(String name) {
    return find(name, MEKA);
  }

  /** Whether a word is the full or short name of a MEKA classifier of this type. */
  public static boolean namesA(Class<?> type, String word) {
    String name = mekaClass(word);
    return name != null && type.isAssignableFrom(loaded(name));
  }

  /**
   * Spells out the short name after each -W, in place. Weka's own search finds Logistic ambiguous.
   * A name that both Weka and MEKA have is left to that search.
   */
  public static String[] withFullNames(String[] words) {
    for (int i = 1; i < words.length; i++) {
      if (words[i - 1].equals("-W")) {
        String weka = wekaClass(words[i]);
        String meka = mekaClass(words[i]);
        if (weka == null ^ meka == null) {
          words[i] = weka == null ? meka : weka;
        }
      }
    }
    return words;
  }

  /** An object from its class's full or short name, followed by its options. */
  public static <T> T create(Class<T> type, String command, UnaryOperator<String> fullName)
      throws Exception {
    String[] words = withFullNames(Utils.splitOptions(command));
    String name = words.length == 0 ? null : fullName.apply(words[0]);
    if (name == null) {
      throw new IllegalArgumentException("'" + command + "' does not begin with a class's name.");
    }
    words[0] = "";
    return type.cast(Utils.forName(type, name, words));
  }

  private static String find(String name, List<String> packages) {
    if (exists(name)) {
      return name;
    }
    return packages.stream().map(p -> p + name).filter(Options::exists).findFirst().orElse(null);
  }

  private static boolean exists(String name) {
    return loaded(name) != null;
  }

  private static Class<?> loaded(String name) {
    try {
      return WekaPackageClassLoaderManager.forName(name, false);
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      return null;
    }
  }

  private static List<String> packages(String root, String... names) {
    return Stream.of(names).map(name -> root + name).collect(Collectors.toList());
  }
}
