import java.io.File;
import java.util.stream.Collectors;
import meka.classifiers.multilabel.MultiLabelClassifier;
import meka.classifiers.multilabel.meta.ResampledClassifier;
import meka.experiment.DefaultExperiment;
import meka.experiment.datasetproviders.LocalDatasetProvider;
import meka.experiment.evaluators.CrossValidation;
import meka.experiment.evaluationstatistics.KeyValuePairs;

/** Prints the accuracy of each fold of a MEKA experiment, run on one thread and on two. */
public class TwoThreads {
  public static void main(String[] args) throws Exception {
    for (int threads = 1; threads <= 2; threads++) {
      LocalDatasetProvider data = new LocalDatasetProvider();
      data.setDatasets(new File[] {new File(args[0])});
      CrossValidation folds = new CrossValidation();
      folds.setNumFolds(4);
      folds.setNumThreads(threads);
      KeyValuePairs results = new KeyValuePairs();
      results.setFile(new File(args[0] + threads + ".txt"));
      DefaultExperiment experiment = new DefaultExperiment();
      experiment.setClassifiers(new MultiLabelClassifier[] {new ResampledClassifier()});
      experiment.setDatasetProvider(data);
      experiment.setEvaluator(folds);
      experiment.addLogListener(event -> {}); // MEKA fails without one.
      experiment.setStatisticsHandler(results);
      for (String error : new String[] {experiment.initialize(), experiment.run()}) {
        if (error != null) {
          throw new IllegalStateException(error);
        }
      }
      experiment.finish();
      System.out.println(
          experiment.getStatistics().stream()
              .map(fold -> String.valueOf(fold.get("Accuracy")))
              .sorted()
              .collect(Collectors.joining(" ", "scores ", "")));
    }
  }
}
