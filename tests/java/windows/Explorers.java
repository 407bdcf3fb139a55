import java.io.File;
import java.util.List;
import javax.swing.AbstractButton;
import javax.swing.JComboBox;
import javax.swing.JOptionPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import lcosmeka.gui.WekaClassifyTab;
import lcosmeka.gui.WekaExplorer;
import meka.classifiers.multilabel.meta.ResampledClassifier;
import meka.gui.experimenter.BasicSetup;
import meka.gui.experimenter.Experimenter;
import meka.gui.explorer.ClassifyTab;
import meka.gui.explorer.Explorer;
import meka.gui.explorer.PreprocessTab;
import meka.gui.goe.GenericObjectEditorDialog;
import weka.core.converters.AbstractFileLoader;
import weka.core.converters.ConverterUtils;
import weka.filters.Filter;
import weka.filters.MultiFilter;
import weka.filters.supervised.instance.LCOS;
import weka.gui.GenericObjectEditor;
import weka.gui.explorer.ClassifierPanel;
import weka.gui.explorer.PreprocessPanel;

/** Uses an Explorer's real window as a person would. Arguments: what to do, a file, a picture. */
public class Explorers extends Screen {
  static final List<String> OURS = List.of("PythonClassifier", "MulanCLR", "MulanHOMER", "MulanECC", "MulanMLkNN",
      "LDAML", "LDAMLIMB", "TaughtClassifier", "TunedThresholds", "ResamplingEnsemble");

  public static void main(String[] args) {
    exitAfter(() -> {
      switch (args[0]) {
        case "meka": meka(args[1], args[2]); break;
        case "ensemble": ensemble(args[1], args[2]); break;
        case "list": list(args[1], args[2]); break;
        default: weka(args[1], args[2]);
      }
    });
  }

  static void meka(String file, String picture) throws Exception {
    Explorer.main(new String[] {file});
    PreprocessTab preprocess = waitFor(() -> inAnyWindow(PreprocessTab.class));
    ClassifyTab classify = inAnyWindow(ClassifyTab.class);
    int rows = waitFor(preprocess::getData).size();

    GenericObjectEditor classifiers = field(classify, "m_GenericObjectEditor");
    show(classify);
    choose(classifiers, "ResampledClassifier");
    onScreen(() -> all(classify, JComboBox.class).get(0).setSelectedItem("Cross-validation"));
    click(classify, "Start");
    JTextArea results = field(classify, "m_TextAreaResults");
    waitFor(() -> results.getText().contains("Accuracy") && !classify.isRunning() ? true : null);
    System.out.println("cross-validated " + results.getText().contains("instance.LCOS"));

    GenericObjectEditor filters = field(preprocess, "m_GenericObjectEditor");
    show(preprocess);
    choose(filters, "LCOS");
    edit(preprocess, filters, "samplingRatio", "2", picture);
    click(preprocess, "Apply");
    System.out.println("rows " + waitFor(() -> changed(preprocess.getData().size(), rows)));
  }

  static void list(String file, String picture) throws Exception {
    Explorer.main(new String[] {file});
    PreprocessTab preprocess = waitFor(() -> inAnyWindow(PreprocessTab.class));
    int rows = waitFor(preprocess::getData).size();
    GenericObjectEditor filters = field(preprocess, "m_GenericObjectEditor");
    choose(filters, "MultiLabelResample");
    edit(preprocess, filters, picture, sheet -> {
      JComboBox<?> samplers = all(sheet, JComboBox.class).stream().filter(JComboBox::isEditable).findFirst().orElseThrow();
      System.out.print("listed =");
      for (int i = 0; i < samplers.getItemCount(); i++) {
        System.out.print(" " + samplers.getItemAt(i));
      }
      samplers.setSelectedItem("remedial+mlros");
    });
    click(preprocess, "Apply");
    System.out.println("\nrows = " + waitFor(() -> changed(preprocess.getData().size(), rows)));
  }

  static void ensemble(String file, String picture) throws Exception {
    Explorer.main(new String[] {file});
    waitFor(waitFor(() -> inAnyWindow(PreprocessTab.class))::getData);
    ClassifyTab classify = inAnyWindow(ClassifyTab.class);
    GenericObjectEditor classifiers = field(classify, "m_GenericObjectEditor");
    show(classify);
    for (String name : OURS) {
      choose(classifiers, name);
    }
    edit(classify, classifiers, "numMembers", "4", null);
    edit(classify, classifiers, "objective", "micro_f1", null);
    click(classify, "Start");
    JTextArea results = field(classify, "m_TextAreaResults");
    waitFor(() -> results.getText().contains("Accuracy") && !classify.isRunning() ? true : null);
    System.out.println(results.getText());
    edit(classify, classifiers, "seed", "1", picture);

    GenericObjectEditor baseLearners = new meka.gui.goe.GenericObjectEditor(true);
    onScreen(() -> {
      baseLearners.setClassType(weka.classifiers.Classifier.class);
      baseLearners.setValue(new weka.classifiers.trees.J48());
    });
    choose(baseLearners, "FastSMO");

    Experimenter.main(new String[0]);
    BasicSetup setup = waitFor(() -> inAnyWindow(BasicSetup.class));
    onScreen(() -> inAnyWindow(Experimenter.class).newSetup(meka.experiment.DefaultExperiment.class));
    AbstractButton add = field(setup, "m_ButtonAddClassifier");
    SwingUtilities.invokeLater(add::doClick);
    GenericObjectEditorDialog dialog = waitFor(() -> inAnyWindow(GenericObjectEditorDialog.class));
    System.out.println("In the Experimenter:");
    for (String name : OURS) {
      choose((GenericObjectEditor) dialog.getEditor(), name);
    }
  }

  static void weka(String file, String resampledTable) throws Exception {
    WekaExplorer.main(new String[] {file});
    PreprocessPanel preprocess = waitFor(() -> inAnyWindow(PreprocessPanel.class));
    int rows = waitFor(preprocess::getInstances).size();
    GenericObjectEditor filters = field(preprocess, "m_FilterEditor");
    waitUntilIdle(preprocess);
    choose(field(inAnyWindow(WekaClassifyTab.class), "m_ClassifierEditor"), "FastSMO");
    choose(filters, "LCOS");

    edit(preprocess, filters, "parameters", "n_epochs=1000000000", null);
    click(preprocess, "Apply");
    ProcessHandle worker = python("bridge.worker");
    click(preprocess, "Stop");
    waitFor(() -> worker.isAlive() ? null : true);
    System.out.println("stopped");
    waitUntilIdle(preprocess);

    edit(preprocess, filters, "parameters", "sampling_ratio=2", null);
    click(preprocess, "Apply");
    System.out.println("rows " + waitFor(() -> changed(preprocess.getInstances().size(), rows)));
    waitUntilIdle(preprocess);

    ClassifierPanel classify = inAnyWindow(WekaClassifyTab.class);
    show(classify);
    for (String mode : List.of("Cross-validation", "Percentage split")) {
      click(classify, mode);
      System.out.println(mode + ": " + answer(() -> click(classify, "Start"), "OK"));
    }
    set(classify, "m_TestClassIndex", 0);
    onScreen(() -> all(classify, JComboBox.class).get(0).setSelectedIndex(0));
    click(classify, "Supplied test set");
    supplyTestSet(classify, resampledTable);
    System.out.println("Resampled test set: " + answer(() -> click(classify, "Start"), "OK"));
    supplyTestSet(classify, file);
    click(classify, "Start");
    JTextArea results = field(classify, "m_OutText");
    waitFor(() -> results.getText().contains("Correctly Classified") && field(classify, "m_RunThread") == null ? true : null);
    System.out.println("tested on a file");

    MultiFilter several = new MultiFilter();
    several.setFilters(new Filter[] {new LCOS()});
    click(preprocess, "Undo");
    waitFor(() -> preprocess.getInstances().size() == rows ? true : null);
    waitUntilIdle(preprocess);
    onScreen(() -> filters.setValue(several));
    click(preprocess, "Apply");
    waitFor(() -> changed(preprocess.getInstances().size(), rows));
    waitUntilIdle(preprocess);
    click(classify, "Cross-validation");
    System.out.println("MultiFilter: " + answer(() -> click(classify, "Start"), "OK"));
  }

  static void supplyTestSet(ClassifierPanel classify, String file) throws Exception {
    AbstractFileLoader loader = ConverterUtils.getLoaderForFile(file);
    loader.setFile(new File(file));
    set(classify, "m_TestLoader", loader);
  }

  /** Dismisses any message until the panel's work has ended. */
  static void waitUntilIdle(PreprocessPanel panel) throws Exception {
    waitFor(() -> {
      JOptionPane message = inAnyWindow(JOptionPane.class);
      if (message != null) {
        onScreen(() -> message.setValue(0));
      }
      return field(panel, "m_IOThread") == null ? true : null;
    });
  }

  static Integer changed(int now, int before) {
    return now == before ? null : now;
  }
}
