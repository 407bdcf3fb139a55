package lcosmeka.meka;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import lcosmeka.Options;
import lcosmeka.data.Leaks;
import meka.classifiers.multilabel.MultiLabelClassifier;
import meka.classifiers.multilabel.ProblemTransformationMethod;
import weka.core.Utils;

/** MEKA's command line, which here scores no resampled row and keeps a classifier's decisions. */
public final class CommandLine {
  private CommandLine() {}

  public static void run(MultiLabelClassifier classifier, String[] args) {
    List<String> words = new ArrayList<>(Arrays.asList(args));
    boolean evaluates = !has("no-eval", args);
    boolean splits = has("x", args) || !has("T", args);
    if (evaluates && Leaks.isResampled(valueOf(splits ? "t" : "T", args))) {
      System.err.println(splits ? Leaks.OF_SPLITTING + " " + Leaks.HONEST_WAY : Leaks.OF_TESTING);
      System.exit(1); // As MEKA's own errors do.
    }
    // An opened model has no training rows on which MEKA could set its default, PCut1.
    if (!has("threshold", args) && (has("l", args) || decides(classifier, args))) {
      words.addAll(0, List.of("-threshold", Decides.CUT));
    }
    ProblemTransformationMethod.evaluation(classifier, words.toArray(new String[0]));
  }

  /** By the names of its classes, since MEKA has not yet taken its own flags out of the words. */
  private static boolean decides(MultiLabelClassifier classifier, String[] args) {
    return classifier instanceof Decides
        || Arrays.stream(args).anyMatch(word -> Options.namesA(Decides.class, word));
  }

  private static boolean has(String flag, String[] args) {
    return Utils.getOptionPos(flag, args) >= 0;
  }

  private static String valueOf(String flag, String[] args) {
    int place = Utils.getOptionPos(flag, args);
    return place < 0 || place + 1 == args.length ? "" : args[place + 1];
  }
}
