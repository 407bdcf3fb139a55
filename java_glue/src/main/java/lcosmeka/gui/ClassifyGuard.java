package lcosmeka.gui;

import java.awt.Component;
import java.util.List;
import java.util.stream.Collectors;
import javax.swing.JComboBox;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;
import javax.swing.event.ListDataEvent;
import javax.swing.event.ListDataListener;
import lcosmeka.data.Leaks;
import lcosmeka.meka.Traits;
import meka.classifiers.multilabel.meta.ResampledClassifier;
import meka.core.Result;
import meka.gui.core.ResultHistoryList;
import meka.gui.explorer.ClassifyTab;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.Utils;
import weka.filters.supervised.instance.LCOS;
import weka.gui.GenericObjectEditor;

/** Makes MEKA's Classify tab test on no resampled row, and keep a classifier's own decisions. */
final class ClassifyGuard implements ListDataListener {
  private static final String OR_A_TEST_SET =
      "To train on these rows as they are, choose \"" + ClassifyTab.TYPE_SUPPLIEDTESTSET + "\".";
  private static final String REEVALUATE = "Reevaluate model on test set";
  private static final String PREDICT = "Predictions on test set";

  private final ExplorerGuard guard;
  private final ClassifyTab tab;
  private final ResultHistoryList history;
  private final TestRows testRows;

  ClassifyGuard(ExplorerGuard guard, ClassifyTab tab) {
    this.guard = guard;
    this.tab = tab;
    history = Stock.field(tab, "m_ResultHistoryList");
    testRows = new TestRows(tab);
  }

  void install() {
    Stock.guard(Stock.field(tab, "m_ButtonStart"), this::start);
    history.getModel().addListDataListener(this);
    ResultHistoryList.ResultHistoryPopupMenuCustomizer mekas = history.getPopupMenuCustomizer();
    history.setPopupMenuCustomizer(
        (list, index, menu) -> {
          mekas.customizePopupMenu(list, index, menu);
          guardUsesOfTheTestSet(menu, index);
        });
  }

  private void guardUsesOfTheTestSet(JPopupMenu menu, int index) {
    for (Component part : menu.getComponents()) {
      String name = part instanceof JMenuItem ? ((JMenuItem) part).getText() : "";
      if (name.equals(REEVALUATE) || name.equals(PREDICT)) {
        Stock.guard(
            (JMenuItem) part,
            mekas -> {
              Instances training = (Instances) ((Object[]) history.getPayloadAt(index))[1];
              if (testRows.prepare(training, name.equals(REEVALUATE))) {
                mekas.run();
              }
            });
      }
    }
  }

  private void start(Runnable mekas) {
    Instances data = tab.getData();
    if (isMode(ClassifyTab.TYPE_SUPPLIEDTESTSET)) {
      if (testRows.prepare(data, true)) {
        startOnTheRowsAsTheyAre(mekas);
      }
    } else if (!Leaks.isResampled(data)) {
      mekas.run();
    } else if (guard.resamplingOf(data) == null) {
      offerTheOriginalFile();
    } else {
      offerTheSameFilters(guard.resamplingOf(data), mekas);
    }
  }

  /** A tuned classifier tells the original rows from the added ones by their order. */
  private void startOnTheRowsAsTheyAre(Runnable mekas) {
    boolean usersChoice = Stock.field(tab, "m_Randomize");
    boolean needsOrder = Leaks.isResampled(tab.getData()) && Traits.decides(tab.getClassifier());
    Stock.set(tab, "m_Randomize", usersChoice && !needsOrder);
    mekas.run();
    Stock.set(tab, "m_Randomize", usersChoice);
  }

  private void offerTheSameFilters(Resampling resampling, Runnable mekas) {
    String filters =
        resampling.filters.stream().map(Utils::toCommandLine).collect(Collectors.joining("\n"));
    boolean accepted =
        Dialogs.offer(
            tab,
            Leaks.TITLE,
            "Use ResampledClassifier",
            Leaks.OF_SPLITTING,
            "ResampledClassifier can train your classifier with the same filter, applied to the"
                + " training rows alone:",
            filters,
            "It will start on the "
                + resampling.original.size()
                + " rows as they were before that filter, without any change made since. Edit >"
                + " Undo brings the resampled rows back.",
            OR_A_TEST_SET);
    if (accepted && chooseAround(resampling)) {
      guard.explorer().addUndoPoint();
      guard.explorer().notifyTabsDataChanged(null, resampling.original);
      mekas.run();
    }
  }

  /** The file says neither which filter made it, nor which rows that filter removed or changed. */
  private void offerTheOriginalFile() {
    boolean accepted =
        Dialogs.offer(
            tab,
            Leaks.TITLE,
            "Open the original...",
            Leaks.OF_SPLITTING,
            "Open the file that these rows were made from. Your classifier will be put inside"
                + " ResampledClassifier, which resamples the training rows alone. Its filter is"
                + " LCOS until you choose another.",
            OR_A_TEST_SET);
    if (accepted) {
      guard.explorer().open();
      boolean isWrapped = tab.getClassifier() instanceof ResampledClassifier;
      if (!Leaks.isResampled(tab.getData()) && !isWrapped) {
        chooseAround(new Resampling(tab.getData(), List.of(new LCOS())));
      }
    }
  }

  private boolean chooseAround(Resampling resampling) {
    try {
      Classifier resampled = resampling.around(tab.getClassifier());
      if (isMode(ClassifyTab.TYPE_PREQUENTIAL) || isMode(ClassifyTab.TYPE_BINCREMENTAL)) {
        modes().setSelectedItem(ClassifyTab.TYPE_CROSSVALIDATION); // A sampler needs a batch.
      }
      Stock.<GenericObjectEditor>field(tab, "m_GenericObjectEditor").setValue(resampled);
      return true;
    } catch (Exception e) {
      Dialogs.refuse(tab, "Error", tab.handleException("ResampledClassifier cannot be set up:", e));
      return false;
    }
  }

  /** Every result passes here before it is shown. A payload is a classifier and its header. */
  @Override
  public void intervalAdded(ListDataEvent event) {
    Result result = history.getResultAt(event.getIndex0());
    Object[] payload = (Object[]) history.getPayloadAt(event.getIndex0());
    boolean learnedFromResampledRows = Leaks.isResampled((Instances) payload[1]);
    if (learnedFromResampledRows && tab.hasData() && Leaks.isResampled(tab.getData())) {
      Decisions.calibrate(result, tab.getTOP(), Leaks.originalRows(tab.getData()));
    }
    Decisions.mend(result, (Classifier) payload[0]);
  }

  @Override
  public void intervalRemoved(ListDataEvent event) {}

  @Override
  public void contentsChanged(ListDataEvent event) {}

  private boolean isMode(String mode) {
    return mode.equals(modes().getSelectedItem());
  }

  private JComboBox<?> modes() {
    return Stock.field(tab, "m_ComboBoxExperiment");
  }
}
