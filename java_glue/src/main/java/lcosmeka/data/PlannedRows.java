package lcosmeka.data;

import java.util.stream.IntStream;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Rows with what Python said of them: which were added and from which, and which belong together.
 * It goes back with the rows, so that the folds of a classifier inside another respect it.
 */
public final class PlannedRows extends Instances {
  private static final long serialVersionUID = 1L;

  /** As lcos_meka/messages/kinship.py states it. No saved model holds it. */
  private final transient byte[] kinship;

  private final transient Instance[] described;

  public PlannedRows(Instances rows, byte[] kinship) {
    super(rows);
    this.kinship = kinship;
    described = toArray(new Instance[0]);
  }

  /** Null for other rows, and for these once someone has reordered, added or removed any. */
  static byte[] kinshipOf(Instances rows) {
    if (!(rows instanceof PlannedRows)) {
      return null;
    }
    Instance[] described = ((PlannedRows) rows).described;
    boolean isIntact =
        described != null
            && described.length == rows.size()
            && IntStream.range(0, rows.size()).allMatch(i -> described[i] == rows.get(i));
    return isIntact ? ((PlannedRows) rows).kinship : null;
  }

  /** Rows that stand one for one for the {@code source}'s, with what was said of those. */
  public static Instances like(Instances source, Instances rows) {
    byte[] kinship = source.size() == rows.size() ? kinshipOf(source) : null;
    return kinship == null ? rows : new PlannedRows(rows, kinship);
  }
}
