package lcosmeka.features;

import java.io.Serializable;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import lcosmeka.bridge.Message;

/**
 * What the Python that fitted a model takes for a letter, a space and a capital. These are tables,
 * since Java's own classes of characters differ from Python's, and from one Java to the next.
 */
final class Script implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Each set of characters is its ranges: the first code point, the one after the last, and on. */
  private final int[] alone;

  private final int[] inWord;
  private final int[] spaces;
  private final int[] capitals;
  private final String[] folded;

  Script(Message fields) {
    alone = fields.ints("alone");
    inWord = fields.ints("in_word");
    spaces = fields.ints("spaces");
    capitals = fields.ints("capitals");
    folded = fields.texts("folded");
  }

  static String normal(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC);
  }

  String folded(String text) {
    StringBuilder result = new StringBuilder(text.length());
    for (int character : text.codePoints().toArray()) {
      int place = Arrays.binarySearch(capitals, character);
      if (place < 0) {
        result.appendCodePoint(character);
      } else {
        result.append(folded[place]);
      }
    }
    return result.toString();
  }

  /** Runs of letters and digits. An emoji or a Chinese character is a word by itself. */
  List<String> words(String text) {
    return pieces(text, character -> has(alone, character), character -> has(inWord, character));
  }

  List<String> betweenSpaces(String text) {
    return pieces(text, character -> false, character -> !has(spaces, character));
  }

  private static List<String> pieces(String text, IntPredicate isAlone, IntPredicate isInside) {
    int[] characters = text.codePoints().toArray();
    List<String> pieces = new ArrayList<>();
    int start = 0;
    while (start < characters.length) {
      int end = start;
      if (isAlone.test(characters[start])) {
        end++;
      } else {
        while (end < characters.length && isInside.test(characters[end])) {
          end++;
        }
      }
      if (end > start) {
        pieces.add(new String(characters, start, end - start));
      }
      start = Math.max(end, start + 1);
    }
    return pieces;
  }

  private static boolean has(int[] ranges, int character) {
    int place = Arrays.binarySearch(ranges, character);
    return (place >= 0 ? place : -place - 2) % 2 == 0;
  }
}
