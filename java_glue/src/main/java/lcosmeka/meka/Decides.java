package lcosmeka.meka;

/** A classifier that chooses its own labels. Its confidence in a chosen one is at least 0.5. */
public interface Decides {
  /** The threshold with which MEKA scores those choices. */
  String CUT = "0.5";
}
