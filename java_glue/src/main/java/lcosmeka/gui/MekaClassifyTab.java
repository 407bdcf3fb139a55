package lcosmeka.gui;

import java.util.List;
import java.util.stream.Collectors;
import meka.classifiers.multilabel.meta.ResampledClassifier;
import meka.core.Result;
import meka.gui.explorer.ClassifyTab;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.Utils;
import weka.filters.supervised.instance.LCOS;

/** Tests on no resampled row, and scores a tuned classifier by its own decisions. */
final class MekaClassifyTab extends ClassifyTab {
  private static final long serialVersionUID = 1L;

  private static final String OR_A_TEST_SET =
      "To train on these rows as they are, choose \"" + TYPE_SUPPLIEDTESTSET + "\".";

  @Override
  protected void startClassification() {
    if (!Leaks.isResampled(getData())) {
      super.startClassification();
    } else if (isMode(TYPE_SUPPLIEDTESTSET)) {
      trainOnResampledRows();
    } else if (explorer().resampling() == null) {
      offerTheOriginalFile();
    } else {
      offerTheSameFilters(explorer().resampling());
    }
  }

  /** A tuned classifier tells the original rows from the added ones by their order. */
  private void trainOnResampledRows() {
    boolean usersChoice = m_Randomize;
    m_Randomize = usersChoice && !Decisions.areItsOwn(getClassifier());
    super.startClassification();
    m_Randomize = usersChoice;
  }

  private void offerTheSameFilters(Resampling resampling) {
    String filters =
        resampling.filters.stream().map(Utils::toCommandLine).collect(Collectors.joining("\n"));
    boolean accepted =
        Dialogs.offer(
            this,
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
      explorer().addUndoPoint();
      explorer().show(resampling.original, null);
      super.startClassification();
    }
  }

  /** The file says neither which filter made it, nor which rows that filter removed or changed. */
  private void offerTheOriginalFile() {
    boolean accepted =
        Dialogs.offer(
            this,
            Leaks.TITLE,
            "Open the original...",
            Leaks.OF_SPLITTING,
            "Open the file that these rows were made from. Your classifier will be put inside"
                + " ResampledClassifier, which resamples the training rows alone. Its filter is"
                + " LCOS until you choose another.",
            OR_A_TEST_SET);
    if (accepted) {
      explorer().open();
      if (!Leaks.isResampled(getData()) && !(getClassifier() instanceof ResampledClassifier)) {
        chooseAround(new Resampling(getData(), List.of(new LCOS())));
      }
    }
  }

  private boolean chooseAround(Resampling resampling) {
    try {
      Classifier resampled = resampling.around(getClassifier());
      if (isMode(TYPE_PREQUENTIAL) || isMode(TYPE_BINCREMENTAL)) { // A sampler needs a batch.
        m_ComboBoxExperiment.setSelectedItem(TYPE_CROSSVALIDATION);
      }
      m_GenericObjectEditor.setValue(resampled);
      return true;
    } catch (Exception e) {
      Dialogs.refuse(this, "Error", handleException("ResampledClassifier cannot be set up:", e));
      return false;
    }
  }

  @Override
  public void setTestData(Instances rows) {
    if (rows != null && Leaks.isResampled(rows)) {
      Dialogs.refuse(this, Leaks.TITLE, Leaks.OF_TESTING);
    } else {
      super.setTestData(rows);
    }
  }

  /** Every mode ends here, and so does re-evaluation. A payload is a classifier and its header. */
  @Override
  public void addResultToHistory(Result result, Object payload, String suffix) {
    Instances originals = getData() == null ? null : Leaks.originalRows(getData());
    if (originals != getData() && isMode(TYPE_SUPPLIEDTESTSET)) {
      Decisions.calibrate(result, m_TOP, originals);
    }
    Decisions.mend(result, (Classifier) ((Object[]) payload)[0]);
    super.addResultToHistory(result, payload, suffix);
  }

  private boolean isMode(String mode) {
    return mode.equals(m_ComboBoxExperiment.getSelectedItem());
  }

  private MekaExplorer explorer() {
    return (MekaExplorer) getOwner();
  }
}
