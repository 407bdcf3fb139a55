import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import javax.swing.AbstractButton;
import javax.swing.JComboBox;
import javax.swing.JPopupMenu;
import meka.classifiers.multilabel.Evaluation;
import meka.classifiers.multilabel.MultiLabelClassifier;
import meka.classifiers.multilabel.meta.ResampledClassifier;
import meka.core.MLUtils;
import meka.core.Metrics;
import meka.core.OptionUtils;
import meka.core.Result;
import meka.core.ThresholdUtils;
import meka.experiment.DefaultExperiment;
import meka.experiment.Experiment;
import meka.experiment.datasetproviders.LocalDatasetProvider;
import meka.experiment.evaluationstatistics.InMemory;
import meka.experiment.evaluators.CrossValidation;
import meka.experiment.evaluators.Evaluator;
import meka.experiment.evaluators.PercentageSplit;
import meka.experiment.evaluators.RepeatedRuns;
import meka.experiment.events.ExecutionStageEvent;
import meka.gui.core.ResultHistoryList;
import meka.gui.experimenter.Experimenter;
import meka.gui.explorer.ClassifyTab;
import meka.gui.explorer.Explorer;
import meka.gui.explorer.PreprocessTab;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.converters.ArffLoader;
import weka.filters.AllFilter;
import weka.filters.Filter;
import weka.filters.MultiFilter;
import weka.filters.supervised.instance.LCOS;
import weka.filters.supervised.instance.MultiLabelResample;
import weka.gui.GenericObjectEditor;

/** Scores in MEKA's real windows, beside those of MEKA's own evaluation. Arguments: what to do, two files. */
public class Scores extends Screen {
  static final String MEKA = "meka.classifiers.multilabel.";
  static final String BR = MEKA + "BR -W weka.classifiers.bayes.NaiveBayes";
  static final String TUNED = MEKA + "meta.TunedThresholds -W " + MEKA + "BR -- -W weka.classifiers.bayes.NaiveBayes";
  static final Map<String, String> CLASSIFIERS = new TreeMap<>(Map.of(
      "1 Python", MEKA + "PythonClassifier -learner Thresholds(FastMLkNN)",
      "2 BR", BR,
      "3 tuned", TUNED,
      "4 wrapped", MEKA + "meta.FilteredClassifier -doNotCheckForModifiedClassAttribute -F weka.filters.AllFilter -W " + MEKA + "meta.TunedThresholds",
      "5 resampled", MEKA + "meta.ResampledClassifier -W " + MEKA + "BR -- -W weka.classifiers.bayes.NaiveBayes"));
  static final int FOLDS = 3;

  static Explorer explorer;
  static ClassifyTab classify;
  static ResultHistoryList history;

  public static void main(String[] args) {
    exitAfter(() -> {
      switch (args[0]) {
        case "leaks": leaks(args[1], args[2]); break;
        case "prepared": prepared(args[1], args[2], args[3]); break;
        case "explorer": explorer(args[1], args[2]); break;
        default: experimenter(args[1], args[2]);
      }
    });
  }

  static void leaks(String file, String resampledElsewhere) throws Exception {
    open(file);
    choose(BR);
    LCOS lcos = new LCOS();
    lcos.setOptions(Utils.splitOptions("-P 2 -S 7"));
    apply(lcos);
    apply(new AllFilter());
    Instances resampled = explorer.getCurrentData();
    for (String mode : List.of(ClassifyTab.TYPE_PREQUENTIAL, ClassifyTab.TYPE_BINCREMENTAL, ClassifyTab.TYPE_TRAINTESTSPLIT, ClassifyTab.TYPE_CROSSVALIDATION)) {
      select(mode);
      say(mode, start("Cancel"));
    }
    say("results", history.getModel().getSize());

    say("offered", loss(resultOf(() -> start("Use ResampledClassifier"))));
    say("rows", explorer.getCurrentData().size());
    ResampledClassifier honest = new ResampledClassifier();
    honest.setFilter(lcos);
    honest.setClassifier(classifier(BR));
    say("honest", loss(Evaluation.cvModel(honest, shuffled(read(file)), FOLDS, "0.5", "3")));
    say("chosen", Utils.toCommandLine(classify.getClassifier()).equals(Utils.toCommandLine(honest)));

    onScreen(explorer::undo);
    say("after undo", start("Cancel"));
    classify.setTestData(resampled);
    select(ClassifyTab.TYPE_SUPPLIEDTESTSET);
    say("resampled test set", start("OK"));
    classify.setTestData(read(file));
    for (String name : List.of("2 BR", "3 tuned")) {
      choose(CLASSIFIERS.get(name));
      Object trainedOn = resultOf(() -> click(classify, "Start")).getValue("Number of training instances");
      say(name + " trained on resampled", trainedOn.equals((double) resampled.size()));
    }

    choose(CLASSIFIERS.get("2 BR"));
    Result cut = resultOf(() -> click(classify, "Start"));
    for (Instances rows : List.of(read(file), resampled)) {
      String mekas = meka.core.MLEvalUtils.getThreshold(cut.predictions, rows, "PCut1");
      say("PCut1 as on " + (rows == resampled ? "all" : "originals"), mekas.equals(cut.getInfo("Threshold")));
    }

    select(ClassifyTab.TYPE_CROSSVALIDATION);
    onScreen(() -> explorer.save(new File(resampledElsewhere + ".saved.arff"), null));
    onScreen(() -> explorer.open(new File(resampledElsewhere + ".saved.arff"), new ArffLoader()));
    say("saved here", start("Cancel"));
    onScreen(() -> explorer.open(new File(resampledElsewhere), new ArffLoader()));
    new Thread(() -> pick(file)).start();
    say("saved file", start("Open the original..."));
    say("after opening", explorer.getCurrentData().size() + " " + classify.getClassifier().getClass().getSimpleName());

    MultiFilter several = new MultiFilter();
    several.setFilters(new Filter[] {new AllFilter(), lcos, new MultiLabelResample()});
    apply(several);
    say("MultiFilter", start("Cancel"));
  }

  static void explorer(String file, String testFile) throws Exception {
    open(file);
    Instances rows = shuffled(read(file));
    Instances test = read(testFile);
    classify.setTestData(test);
    int cut = (int) (rows.size() * 66.0 / 100);
    Instances first = new Instances(rows, 0, cut);
    Instances rest = new Instances(rows, cut, rows.size() - cut);
    for (String name : CLASSIFIERS.keySet()) {
      String command = CLASSIFIERS.get(name);
      choose(command);
      compare(name, "folds", run(ClassifyTab.TYPE_CROSSVALIDATION), Evaluation.cvModel(classifier(command), rows, FOLDS, "PCut1", "3"));
      compare(name, "split", run(ClassifyTab.TYPE_TRAINTESTSPLIT), Evaluation.evaluateModel(classifier(command), first, rest, "PCut1", "3"));
      MultiLabelClassifier model = classifier(command);
      compare(name, "file", run(ClassifyTab.TYPE_SUPPLIEDTESTSET), Evaluation.evaluateModel(model, rows, test, "PCut1", "3"));
      JPopupMenu menu = new JPopupMenu();
      history.getPopupMenuCustomizer().customizePopupMenu(history, history.getSelectedIndex(), menu);
      compare(name, "again", resultOf(() -> click(menu, "Reevaluate model on test set")), Evaluation.evaluateModel(model, test, "0.0", "3"));
    }
  }

  /** The same test rows in two files, of which the second has its columns in another order. */
  static void prepared(String file, String... testFiles) throws Exception {
    open(file);
    choose(BR);
    for (String testFile : testFiles) {
      classify.setTestData(Evaluation.loadDataset(testFile));
      say(new File(testFile).getName(), loss(run(ClassifyTab.TYPE_SUPPLIEDTESTSET)));
    }
    Instances narrow = Evaluation.loadDataset(testFiles[0]);
    narrow.deleteAttributeAt(narrow.numAttributes() - 1);
    classify.setTestData(narrow);
    say("narrow", start("OK"));
  }

  /** Prints the Hamming loss that is shown, MEKA's own, and that of the labels from 0.5 up. */
  static void compare(String name, String mode, Result shown, Result mekas) {
    double own = Metrics.L_Hamming(mekas.allTrueValues(), ThresholdUtils.threshold(mekas.allPredictions(), 0.5));
    say(name + " " + mode, loss(shown) + " " + loss(mekas) + " " + own);
  }

  static void experimenter(String file, String resampled) throws Exception {
    Experimenter.main(new String[0]);
    Experimenter window = waitFor(() -> inAnyWindow(Experimenter.class));
    onScreen(() -> window.notifyTabsExperimentChanged(null, experiment(resampled, new CrossValidation())));
    say("resampled", answer(() -> onScreen(Screen.<AbstractButton>field(window, "m_MenuItemExecutionStart")::doClick), "OK"));
    say("results", window.getCurrentExperiment().getStatistics().size());

    String folds = CrossValidation.class.getName() + " -F " + FOLDS + " -T ";
    String split = PercentageSplit.class.getName() + " -T ";
    Map<String, Function<String, String>> evaluators = Map.of(
        "folds", threshold -> folds + threshold,
        "split", threshold -> RepeatedRuns.class.getName() + " -lower 1 -upper 2 -base \"" + split + threshold + "\"");
    for (String mode : evaluators.keySet()) {
      Experiment shown = experiment(file, evaluator(evaluators.get(mode).apply("PCut1")));
      CountDownLatch ended = new CountDownLatch(1);
      shown.addExecutionStageListener(event -> {
        if (event.getStage() == ExecutionStageEvent.Stage.FINISH) {
          ended.countDown();
        }
      });
      onScreen(() -> window.notifyTabsExperimentChanged(null, shown));
      onScreen(Screen.<AbstractButton>field(window, "m_MenuItemExecutionStart")::doClick);
      ended.await();
      Experiment mekas = finished(experiment(file, evaluator(evaluators.get(mode).apply("PCut1"))));
      Experiment own = finished(experiment(file, evaluator(evaluators.get(mode).apply("0.5"))));
      for (String name : CLASSIFIERS.keySet()) {
        say(name + " " + mode, loss(shown, name) + " " + loss(mekas, name) + " " + loss(own, name));
      }
      say("setup after " + mode, Utils.toCommandLine(shown.getEvaluator()));
    }
  }

  /** The last classifier is a tuned one, after which the threshold must be put back too. */
  static Experiment experiment(String file, Evaluator evaluator) throws Exception {
    List<MultiLabelClassifier> classifiers = new ArrayList<>();
    for (String command : CLASSIFIERS.values()) {
      classifiers.add(classifier(command));
    }
    Collections.rotate(classifiers, -1);
    LocalDatasetProvider files = new LocalDatasetProvider();
    files.setDatasets(new File[] {new File(file)});
    Experiment experiment = new DefaultExperiment();
    experiment.setClassifiers(classifiers.toArray(new MultiLabelClassifier[0]));
    experiment.setDatasetProvider(files);
    experiment.setEvaluator(evaluator);
    experiment.setStatisticsHandler(new InMemory());
    return experiment;
  }

  static Experiment finished(Experiment experiment) {
    experiment.addLogListener(event -> {}); // It fails without one.
    experiment.initialize();
    experiment.run();
    return experiment;
  }

  static double loss(Experiment experiment, String name) throws Exception {
    String command = OptionUtils.toCommandLine(classifier(CLASSIFIERS.get(name)));
    return experiment.getStatistics().stream().filter(fold -> fold.getCommandLine().equals(command))
        .mapToDouble(fold -> fold.get("Hamming loss").doubleValue()).average().orElseThrow();
  }

  static Object loss(Result result) {
    return result.getMeasurement("Hamming loss");
  }

  static void open(String file) throws Exception {
    Explorer.main(new String[] {file});
    explorer = waitFor(() -> inAnyWindow(Explorer.class));
    waitFor(explorer::getCurrentData);
    classify = inAnyWindow(ClassifyTab.class);
    history = field(classify, "m_ResultHistoryList");
    set(classify, "m_Folds", FOLDS);
    show(classify);
  }

  static void apply(Filter filter) throws Exception {
    PreprocessTab preprocess = inAnyWindow(PreprocessTab.class);
    GenericObjectEditor editor = field(preprocess, "m_GenericObjectEditor");
    onScreen(() -> editor.setValue(filter));
    click(preprocess, "Apply");
    waitFor(() -> preprocess.isRunning() ? null : true);
  }

  static void choose(String command) throws Exception {
    GenericObjectEditor editor = field(classify, "m_GenericObjectEditor");
    onScreen(() -> editor.setValue(classifier(command)));
  }

  static void select(String mode) throws Exception {
    onScreen(() -> all(classify, JComboBox.class).get(0).setSelectedItem(mode));
  }

  static String start(String answer) throws Exception {
    return answer(() -> click(classify, "Start"), answer);
  }

  static Result run(String mode) throws Exception {
    select(mode);
    return resultOf(() -> click(classify, "Start"));
  }

  static Result resultOf(Action action) throws Exception {
    int before = history.getModel().getSize();
    action.run();
    waitFor(() -> history.getModel().getSize() > before && !classify.isRunning() ? true : null);
    return history.getResultAt(before);
  }

  static MultiLabelClassifier classifier(String command) throws Exception {
    return OptionUtils.fromCommandLine(MultiLabelClassifier.class, command);
  }

  static Evaluator evaluator(String command) throws Exception {
    return OptionUtils.fromCommandLine(Evaluator.class, command);
  }

  static Instances read(String file) throws Exception {
    Instances rows = Evaluation.loadDataset(file);
    MLUtils.prepareData(rows);
    return rows;
  }

  /** As the Classify tab does. */
  static Instances shuffled(Instances rows) {
    rows.randomize(new Random(1));
    return rows;
  }

  static void say(String what, Object value) {
    System.out.println(what + " = " + value);
  }
}
