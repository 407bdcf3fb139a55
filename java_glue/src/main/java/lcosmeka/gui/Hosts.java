package lcosmeka.gui;

import weka.core.Instances;
import weka.filters.Filter;

/** Tells MEKA's Explorer what our classes do in it. Weka alone has no MEKA, so this names none. */
public final class Hosts {
  private static final String OF_AN_EXPLORER =
      "meka.gui.explorer.AbstractThreadedExplorerTab$WorkerThread";

  private Hosts() {}

  public static void resampled(Filter filter, Instances before, Instances after) throws Exception {
    if (isInAnExplorer()) {
      ExplorerGuard.resampledOnThisThread(filter, before, after);
    }
  }

  /** MEKA does not find the tabs of a Weka package, so there the guard comes with first use. */
  public static void trains() {
    if (isInAnExplorer()) {
      ExplorerGuard.ofThisThread();
    }
  }

  private static boolean isInAnExplorer() {
    return Thread.currentThread().getClass().getName().equals(OF_AN_EXPLORER);
  }
}
