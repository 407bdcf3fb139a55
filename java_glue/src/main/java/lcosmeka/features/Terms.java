package lcosmeka.features;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Pattern;
import lcosmeka.bridge.Message;

/**
 * TF-IDF of words, of character n-grams, or of a list's values; see lcos_meka/features/terms.py.
 */
final class Terms implements Maker {
  private static final long serialVersionUID = 1L;

  private final String kind;
  private final Script script;
  private final HashMap<String, Integer> places = new HashMap<>();
  private final double[] weights;
  private final double length;

  /** For n-grams: the shortest, the longest, and how many of a text's characters are read. */
  private final int[] sizes;

  private final boolean foldsCase;

  /** For values. An empty separator leaves the text whole. */
  private final String separator;

  private final String aroundAnItem;

  Terms(Message fields, Script script) {
    this.script = script;
    kind = fields.texts("kind")[0];
    for (String term : fields.texts("terms")) {
      places.put(term, places.size());
    }
    weights = fields.doubleArray("weights");
    length = fields.doubleArray("length")[0];
    sizes = fields.ints("sizes");
    foldsCase = fields.ints("folds_case")[0] == 1;
    separator = fields.has("separator") ? fields.texts("separator")[0] : "";
    aroundAnItem = fields.has("around") ? fields.texts("around")[0] : "";
  }

  @Override
  public int width() {
    return weights.length;
  }

  @Override
  public void make(String text, double[] row, int first) {
    for (String term : cut(text)) {
      Integer place = places.get(term);
      if (place != null) {
        row[first + place]++;
      }
    }
    double squares = 0;
    for (int j = 0; j < weights.length; j++) {
      if (row[first + j] > 0) {
        row[first + j] = Math.log1p(row[first + j]) * weights[j];
        squares += row[first + j] * row[first + j];
      }
    }
    double factor = squares > 0 ? length / Math.sqrt(squares) : 0;
    for (int j = 0; j < weights.length; j++) {
      row[first + j] *= factor;
    }
  }

  private List<String> cut(String text) {
    switch (kind) {
      case "words":
        return script.words(normal(text));
      case "characters":
        return grams(text);
      default:
        return items(normal(text));
    }
  }

  private String normal(String text) {
    return foldsCase ? script.folded(Script.normal(text)) : Script.normal(text);
  }

  /** As scikit-learn's char_wb: of each word between two spaces, and a short word only once. */
  private List<String> grams(String text) {
    int[] start = text.codePoints().limit(sizes[2]).toArray();
    List<String> grams = new ArrayList<>();
    for (String word : script.betweenSpaces(normal(new String(start, 0, start.length)))) {
      int[] padded = (" " + word + " ").codePoints().toArray();
      for (int size = sizes[0]; size <= Math.min(sizes[1], padded.length); size++) {
        for (int offset = 0; offset + size <= padded.length; offset++) {
          grams.add(new String(padded, offset, size));
        }
      }
    }
    return grams;
  }

  private List<String> items(String text) {
    List<String> items = new ArrayList<>();
    for (String item :
        separator.isEmpty() ? new String[] {text} : text.split(Pattern.quote(separator))) {
      int start = 0;
      int end = item.length();
      while (start < end && aroundAnItem.indexOf(item.charAt(start)) >= 0) {
        start++;
      }
      while (start < end && aroundAnItem.indexOf(item.charAt(end - 1)) >= 0) {
        end--;
      }
      items.add(item.substring(start, end));
    }
    return items;
  }
}
