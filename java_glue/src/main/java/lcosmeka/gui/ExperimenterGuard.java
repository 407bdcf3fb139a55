package lcosmeka.gui;

import java.io.File;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lcosmeka.data.Leaks;
import lcosmeka.meka.Decides;
import lcosmeka.meka.Traits;
import meka.experiment.Experiment;
import meka.experiment.datasetproviders.DatasetProvider;
import meka.experiment.datasetproviders.LocalDatasetProvider;
import meka.experiment.datasetproviders.MultiDatasetProvider;
import meka.experiment.evaluators.AbstractMetaEvaluator;
import meka.experiment.evaluators.CrossValidation;
import meka.experiment.evaluators.Evaluator;
import meka.experiment.evaluators.PercentageSplit;
import meka.experiment.events.ExecutionStageEvent;
import meka.experiment.events.ExecutionStageListener;
import meka.experiment.events.IterationNotificationEvent;
import meka.experiment.events.IterationNotificationListener;
import meka.gui.experimenter.Experimenter;

/**
 * Makes MEKA's Experimenter refuse resampled files, and keep a classifier's own decisions. Its
 * experiments still hold only MEKA's evaluators, so any MEKA opens them.
 */
public final class ExperimenterGuard
    implements IterationNotificationListener, ExecutionStageListener {
  private final Experimenter window;
  private Experiment watched;

  /** Puts the user's threshold back. Null unless such a classifier is being evaluated. */
  private volatile Runnable restoration;

  private ExperimenterGuard(Experimenter window) {
    this.window = window;
  }

  public static void install(Experimenter window) {
    ExperimenterGuard guard = new ExperimenterGuard(window);
    Stock.guard(Stock.field(window, "m_MenuItemExecutionStart"), guard::start);
    Stock.guard(Stock.field(window, "m_MenuItemFileSave"), guard::save);
    Stock.guard(Stock.field(window, "m_MenuItemFileSaveAs"), guard::save);
  }

  public static void explain(Experimenter window) {
    Dialogs.tell(
        window,
        "What lcos-meka checks",
        "An experiment does not start on a file that was resampled, whose scores would be too high.",
        "A classifier that chooses its own labels, such as meta.TaughtClassifier or MulanCLR, is"
            + " scored by those choices, whatever the evaluator's threshold is.");
  }

  private void start(Runnable mekas) {
    Experiment experiment = window.getCurrentExperiment();
    if (experiment == null) {
      return;
    }
    String resampled =
        files(experiment.getDatasetProvider())
            .map(File::getAbsolutePath)
            .filter(Leaks::isResampled)
            .collect(Collectors.joining("\n"));
    if (!resampled.isEmpty()) {
      Dialogs.refuse(window, Leaks.TITLE, resampled, Leaks.OF_SPLITTING, Leaks.HONEST_WAY);
      return;
    }
    if (watched != experiment) {
      experiment.addIterationNotificationListener(this);
      experiment.addExecutionStageListener(this);
      watched = experiment;
    }
    mekas.run();
  }

  private static Stream<File> files(DatasetProvider provider) {
    if (provider instanceof MultiDatasetProvider) {
      DatasetProvider[] parts = ((MultiDatasetProvider) provider).getProviders();
      return Arrays.stream(parts).flatMap(ExperimenterGuard::files);
    }
    if (provider instanceof LocalDatasetProvider) {
      return Arrays.stream(((LocalDatasetProvider) provider).getDatasets());
    }
    return Stream.empty();
  }

  /** The experiment waits for this before it evaluates each classifier. */
  @Override
  public void nextIteration(IterationNotificationEvent event) {
    restoreThreshold();
    if (Traits.decides(event.getClassifier())) {
      moveThreshold(event.getExperiment().getEvaluator());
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
    setter.accept(Decides.CUT);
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
  }

  private void save(Runnable mekas) {
    if (watched == null || !watched.isRunning()) {
      mekas.run();
    } else { // The file could get a threshold that the user did not set.
      Dialogs.refuse(window, "Not saved", "The experiment is running. Save it once it has ended.");
    }
  }
}
