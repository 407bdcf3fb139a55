package lcosmeka.gui;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import lcosmeka.bridge.Message;
import lcosmeka.data.Columns;
import lcosmeka.data.Header;
import lcosmeka.data.Leaks;
import lcosmeka.data.Tables;
import lcosmeka.features.FeatureStep;
import lcosmeka.meka.Features;
import meka.gui.explorer.ClassifyTab;
import weka.core.Instances;

/** Brings the Classify tab's test set into the training rows' columns, by their names. */
final class TestRows {
  /** The file in which lcos-meka explorer says how it made numbers of the opened table's text. */
  private static final String STEP_PROPERTY = "lcosmeka.step";

  private final ClassifyTab tab;
  private Instances opened;
  private Instances prepared;

  TestRows(ClassifyTab tab) {
    this.tab = tab;
  }

  /** Returns whether the test set can be used. If it cannot, the user has been told why. */
  boolean prepare(Instances training, boolean isScored) {
    if (tab.getTestData() == null) {
      Dialogs.refuse(tab, "No test set", "Open one with Classify > Open test data.");
      return false;
    }
    if (tab.getTestData() != prepared) {
      opened = tab.getTestData();
    }
    if (isScored && Leaks.isResampled(opened)) {
      Dialogs.refuse(tab, Leaks.TITLE, Leaks.OF_TESTING);
      return false;
    }
    int labels = training.classIndex();
    try {
      prepared = conformed(withFeatures(opened, training, isScored), training, isScored);
    } catch (IllegalArgumentException | IOException e) {
      Dialogs.refuse(tab, "The test set does not fit", e.getMessage());
      return false;
    }
    // With a negative count, MEKA would move the last columns to the front at every use.
    prepared.setRelationName(opened.relationName());
    tab.setTestData(Columns.markLabels(prepared, labels));
    return true;
  }

  /** Rows that are only predicted need no labels. */
  private static Instances conformed(Instances test, Instances columns, boolean isScored) {
    int[] needed = Columns.range(isScored ? 0 : columns.classIndex(), columns.numAttributes());
    return new Header(columns, needed).conformed(test);
  }

  private static Instances withFeatures(Instances test, Instances training, boolean isScored)
      throws IOException {
    String file = System.getProperty(STEP_PROPERTY);
    boolean hasAllColumns =
        Collections.list(training.enumerateAttributes()).stream()
            .allMatch(column -> test.attribute(column.name()) != null);
    if (file == null || hasAllColumns) {
      return test;
    }
    Message fields = Message.fromBytes(Files.readAllBytes(Path.of(file)));
    FeatureStep step = new FeatureStep(fields);
    Instances inputs = Tables.fromMessage(Message.fromBytes(fields.bytes("inputs")));
    boolean isOfTheOpenedTable = training.attribute(lastName(step.features())) != null;
    if (!isOfTheOpenedTable) {
      return test;
    }
    Instances rows = conformed(test, inputs, isScored);
    return new Features(step, Columns.range(0, inputs.classIndex())).encoded(rows);
  }

  private static String lastName(Instances header) {
    return header.attribute(header.numAttributes() - 1).name();
  }
}
