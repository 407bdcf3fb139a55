package lcosmeka.gui;

import java.io.IOException;
import lcosmeka.data.Leaks;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.gui.explorer.ClassifierPanel;

/** Weka's Classify tab, which here takes no resampled row for a test row. */
public final class WekaClassifyTab extends ClassifierPanel {
  private static final long serialVersionUID = 1L;

  @Override
  protected void startClassifier() {
    boolean splits = m_CVBut.isSelected() || m_PercentBut.isSelected();
    if (splits && Leaks.isResampled(m_Instances)) {
      Dialogs.refuse(
          this,
          Leaks.TITLE,
          Leaks.OF_SPLITTING,
          "Press Undo on the Preprocess tab, or open the original file. Then choose meta >"
              + " FilteredClassifier with the same filter, which it applies to the training rows"
              + " alone.",
          "To train on these rows as they are, choose \"Supplied test set\".");
    } else if (m_TestSplitBut.isSelected() && testSetIsResampled()) {
      Dialogs.refuse(this, Leaks.TITLE, Leaks.OF_TESTING);
    } else {
      super.startClassifier();
    }
  }

  @Override
  protected void reevaluateModel(String name, Classifier classifier, Instances trainHeader) {
    if (testSetIsResampled()) {
      Dialogs.refuse(this, Leaks.TITLE, Leaks.OF_TESTING);
    } else {
      super.reevaluateModel(name, classifier, trainHeader);
    }
  }

  private boolean testSetIsResampled() {
    try {
      return m_TestLoader != null && Leaks.isResampled(m_TestLoader.getStructure());
    } catch (IOException e) {
      return false; // Weka cannot read it either, and says why.
    }
  }
}
