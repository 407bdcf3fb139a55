package lcosmeka.gui;

import java.io.File;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import meka.experiment.datasetproviders.DatasetProvider;
import meka.experiment.datasetproviders.LocalDatasetProvider;
import meka.experiment.datasetproviders.MultiDatasetProvider;
import meka.experiment.evaluators.AbstractMetaEvaluator;
import meka.experiment.evaluators.CrossValidation;
import meka.experiment.evaluators.Evaluator;
import meka.experiment.evaluators.PercentageSplit;
import meka.experiment.events.ExecutionStageEvent;
import meka.experiment.events.IterationNotificationEvent;
import meka.experiment.filehandlers.ExperimentFileHandler;
import meka.gui.core.GUILauncher;
import meka.gui.experimenter.Experimenter;
import weka.core.converters.ConverterUtils.DataSource;

/**
 * MEKA's Experimenter, which here refuses resampled files and scores a tuned classifier by its own
 * decisions. Its experiments hold only MEKA's evaluators, so any MEKA opens them.
 */
public final class MekaExperimenter extends Experimenter {
  private static final long serialVersionUID = 1L;

  /** Puts the user's threshold back. Null unless a tuned classifier is being evaluated. */
  private transient volatile Runnable restoration;

  @Override
  public void start() {
    if (m_Experiment == null) {
      return;
    }
    String resampled =
        files(m_Experiment.getDatasetProvider())
            .filter(MekaExperimenter::isResampled)
            .map(File::toString)
            .collect(Collectors.joining("\n"));
    if (resampled.isEmpty()) {
      super.start();
    } else {
      Dialogs.refuse(
          this,
          Leaks.TITLE,
          resampled,
          Leaks.OF_SPLITTING,
          "Add the original file instead, and put the classifier inside meta.ResampledClassifier,"
              + " which resamples the training rows alone.");
    }
  }

  private static Stream<File> files(DatasetProvider provider) {
    if (provider instanceof MultiDatasetProvider) {
      DatasetProvider[] parts = ((MultiDatasetProvider) provider).getProviders();
      return Arrays.stream(parts).flatMap(MekaExperimenter::files);
    }
    if (provider instanceof LocalDatasetProvider) {
      return Arrays.stream(((LocalDatasetProvider) provider).getDatasets());
    }
    return Stream.empty();
  }

  private static boolean isResampled(File file) {
    try {
      return Leaks.isResampled(new DataSource(file.getAbsolutePath()).getStructure());
    } catch (Exception e) {
      return false; // The experiment cannot read it either, and says why.
    }
  }

  /** The experiment waits for this before it evaluates each classifier. */
  @Override
  public void nextIteration(IterationNotificationEvent event) {
    super.nextIteration(event);
    restoreThreshold();
    if (Decisions.areItsOwn(event.getClassifier())) {
      moveThreshold(event.getExperiment().getEvaluator());
      log(null, "The classifier's own decisions are scored.");
    }
  }

  private void moveThreshold(Evaluator evaluator) {
    if (evaluator instanceof AbstractMetaEvaluator) {
      moveThreshold(((AbstractMetaEvaluator) evaluator).getEvaluator());
    } else if (evaluator instanceof CrossValidation) {
      CrossValidation folds = (CrossValidation) evaluator;
      moveThreshold(folds.getThreshold(), folds::setThreshold);
    } else if (evaluator instanceof PercentageSplit) {
      PercentageSplit split = (PercentageSplit) evaluator;
      moveThreshold(split.getThreshold(), split::setThreshold);
    }
  }

  private void moveThreshold(String users, Consumer<String> setter) {
    restoration = () -> setter.accept(users);
    setter.accept(Decisions.CUT);
  }

  private void restoreThreshold() {
    if (restoration != null) {
      restoration.run();
      restoration = null;
    }
  }

  @Override
  public void experimentStage(ExecutionStageEvent event) {
    if (event.getStage() == ExecutionStageEvent.Stage.FINISH) {
      restoreThreshold();
    }
    super.experimentStage(event);
  }

  @Override
  public void save(File file, ExperimentFileHandler handler) {
    if (restoration == null) {
      super.save(file, handler);
    } else { // The file would get a threshold that the user did not set.
      Dialogs.refuse(this, "Not saved", "The experiment is running. Save it once it has ended.");
    }
  }

  public static void main(String[] args) throws Exception {
    GUILauncher.launchApplication(MekaExperimenter.class, "MEKA Experimenter", true, args);
  }
}
