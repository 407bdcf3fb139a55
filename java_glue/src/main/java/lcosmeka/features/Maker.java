package lcosmeka.features;

import java.io.Serializable;

/** Turns one cell's text into numbers, as the Python class of the same name does. */
interface Maker extends Serializable {
  int width();

  /** Writes its numbers into a row of zeros, from {@code first} on. */
  void make(String text, double[] row, int first);
}
