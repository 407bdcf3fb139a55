package lcosmeka.gui;

import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.swing.JTabbedPane;
import javax.swing.SwingUtilities;
import lcosmeka.data.Leaks;
import meka.core.OptionUtils;
import meka.gui.explorer.AbstractExplorerTab;
import meka.gui.explorer.AbstractThreadedExplorerTab;
import meka.gui.explorer.ClassifyTab;
import meka.gui.explorer.Explorer;
import meka.gui.explorer.PreprocessTab;
import meka.gui.explorer.RareLabelsTab;
import weka.core.Instances;
import weka.filters.Filter;

/** Keeps the mark on rows that were resampled in an Explorer, and remembers how they were made. */
public final class ExplorerGuard {
  private final Explorer explorer;
  private final ClassifyTab classify;
  private final Map<String, Resampling> byOutcome = new ConcurrentHashMap<>();

  /** The mark that the Preprocess tab is about to drop, as it puts the relation's name back. */
  private final ThreadLocal<String> lostMark = new ThreadLocal<>();

  public ExplorerGuard(Explorer explorer) {
    this.explorer = explorer;
    classify = tab(explorer, ClassifyTab.class);
    new ClassifyGuard(this, classify).install();
  }

  static ExplorerGuard ofThisThread() {
    Explorer explorer = runningTab().getOwner();
    if (tab(explorer, RareLabelsTab.class) == null) {
      try {
        SwingUtilities.invokeAndWait(() -> addOurTab(explorer));
      } catch (InterruptedException | InvocationTargetException e) {
        throw new IllegalStateException("The Rare labels tab could not be added.", e);
      }
    }
    return tab(explorer, RareLabelsTab.class).guard();
  }

  private static void addOurTab(Explorer explorer) {
    RareLabelsTab ours = new RareLabelsTab();
    tabs(explorer).add(ours);
    ours.setOwner(explorer);
    ours.setData(explorer.getCurrentData());
    Stock.<JTabbedPane>field(explorer, "m_TabbedPane").addTab(ours.getTitle(), ours);
  }

  static void resampledOnThisThread(Filter filter, Instances before, Instances after)
      throws Exception {
    ExplorerGuard guard = ofThisThread();
    String mark = Leaks.markOf(after);
    if (runningTab() instanceof PreprocessTab && mark != null) {
      Filter copy = OptionUtils.fromCommandLine(Filter.class, OptionUtils.toCommandLine(filter));
      guard.remember(mark, copy, before, after);
    }
  }

  private void remember(String mark, Filter filter, Instances before, Instances after) {
    String earlier = lostMark.get() == null ? Leaks.markOf(before) : lostMark.get();
    if (earlier == null && !Leaks.isResampled(explorer.getCurrentData())) {
      Instances original = new Instances(before);
      original.setRelationName(explorer.getCurrentData().relationName());
      byOutcome.put(outcome(mark, after), new Resampling(original, List.of(filter)));
    } else if (byOutcome.containsKey(outcome(earlier, before))) {
      byOutcome.put(
          outcome(mark, after), byOutcome.get(outcome(earlier, before)).followedBy(filter));
    }
    lostMark.set(mark);
  }

  /** Every tab is handed the same rows, so the mark reaches them all. */
  public void dataChanged(Instances data) {
    if (lostMark.get() != null) {
      Leaks.mark(data, lostMark.get());
      lostMark.remove();
    }
  }

  /** Null unless these rows were resampled in this window. */
  Resampling resamplingOf(Instances data) {
    return byOutcome.get(outcome(Leaks.markOf(data), data));
  }

  /** A mark tells only of the original rows, so it is the same after any sampler. */
  private static String outcome(String mark, Instances rows) {
    return mark + " " + rows.size();
  }

  Explorer explorer() {
    return explorer;
  }

  ClassifyTab classify() {
    return classify;
  }

  private static AbstractThreadedExplorerTab runningTab() {
    return ((AbstractThreadedExplorerTab.WorkerThread) Thread.currentThread()).getOwner();
  }

  private static List<AbstractExplorerTab> tabs(Explorer explorer) {
    return Stock.field(explorer, "m_Tabs");
  }

  private static <T> T tab(Explorer explorer, Class<T> type) {
    return tabs(explorer).stream().filter(type::isInstance).map(type::cast).findAny().orElse(null);
  }
}
