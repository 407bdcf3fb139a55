package lcosmeka.gui;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import lcosmeka.bridge.Message;
import lcosmeka.bridge.Python;
import lcosmeka.data.Cells;
import lcosmeka.data.Tables;
import lcosmeka.meka.TuningWrapper;
import meka.classifiers.multilabel.MultiLabelClassifier;
import meka.classifiers.multilabel.ProblemTransformationMethod;
import meka.classifiers.multilabel.meta.ResampledClassifier;
import meka.classifiers.multilabel.meta.TaughtClassifier;
import meka.classifiers.multilabel.meta.TunedThresholds;
import meka.core.OptionUtils;
import weka.classifiers.Classifier;
import weka.classifiers.SingleClassifierEnhancer;
import weka.core.Instances;

/** One classifier in four ways, as lcos-meka compare scores them. */
final class Comparison {
  static final List<String> WAYS = List.of("plain", "with thresholds", "with LCOS", "taught");
  private static final int FOLDS = 5;
  static final int FITS = FOLDS * WAYS.size();
  private static final String WORKER = "lcos_meka.cli.comparison_worker";

  final Instances data;
  private final MultiLabelClassifier classifier;
  private final Path folder;

  /** As lcos_meka/cli/comparison_worker.py states it. */
  Message results;

  Comparison(Classifier chosen, Instances data) throws Exception {
    this.data = data;
    classifier = copyOf(bare(chosen));
    folder = Files.createTempDirectory("lcos-meka");
  }

  /** Without the wrappers that the comparison puts around it itself. */
  static Classifier bare(Classifier chosen) {
    boolean isWrapper = chosen instanceof ResampledClassifier || chosen instanceof TuningWrapper;
    return isWrapper ? bare(((SingleClassifierEnhancer) chosen).getClassifier()) : chosen;
  }

  void run() throws Exception {
    Message request =
        Tables.toMessage(Cells.withDatesInUtc(data))
            .put("classifier", classifier.getClass().getName())
            .put("options", classifier.getOptions())
            .put("folds", new int[] {FOLDS})
            .put("folder", folder.toString());
    try {
      results = Python.askApart(WORKER, request);
    } finally {
      remove(folder);
    }
  }

  int fitsDone() {
    File cells = folder.resolve("cells").toFile();
    String[] done = cells.list((parent, name) -> name.endsWith(".json"));
    return done == null ? 0 : done.length;
  }

  /** Trained on all the rows, in one of the {@link #WAYS}. */
  MultiLabelClassifier trained(int way) throws Exception {
    ProblemTransformationMethod[] wrappers = {
      null, new TunedThresholds(), new ResampledClassifier(), new TaughtClassifier()
    };
    MultiLabelClassifier model = copyOf(classifier);
    if (wrappers[way] != null) {
      wrappers[way].setClassifier(model);
      model = wrappers[way];
    }
    model.buildClassifier(new Instances(data));
    return model;
  }

  private static MultiLabelClassifier copyOf(Classifier chosen) throws Exception {
    return OptionUtils.fromCommandLine(
        MultiLabelClassifier.class, OptionUtils.toCommandLine(chosen));
  }

  /** What a stopped worker still holds open stays, in the folder for temporary files. */
  private static void remove(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      paths.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
    }
  }
}
