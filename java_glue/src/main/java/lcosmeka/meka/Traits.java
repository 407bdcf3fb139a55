package lcosmeka.meka;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import meka.classifiers.multilabel.BR;
import meka.classifiers.multilabel.CCq;
import meka.classifiers.multilabel.DBPNN;
import meka.classifiers.multilabel.FW;
import meka.classifiers.multilabel.MULAN;
import meka.classifiers.multilabel.Maniac;
import meka.classifiers.multilabel.MulanHOMER;
import meka.classifiers.multilabel.PLST;
import meka.classifiers.multilabel.PythonClassifier;
import meka.classifiers.multilabel.RAkEL;
import meka.classifiers.multilabel.RAkELd;
import meka.classifiers.multilabel.RT;
import meka.classifiers.multilabel.incremental.CCUpdateable;
import meka.classifiers.multilabel.meta.DeepML;
import meka.classifiers.multilabel.meta.ERFH;
import meka.classifiers.multilabel.meta.HOMER;
import meka.classifiers.multilabel.meta.RandomSubspaceML;
import meka.classifiers.multilabel.neurofuzzy.ARAMNetworkClass;
import meka.classifiers.multilabel.neurofuzzy.ARAMNetworkSparse;
import meka.classifiers.multilabel.neurofuzzy.ARAMNetworkSparseV;
import meka.classifiers.multilabel.neurofuzzy.HARAMNetwork;
import meka.classifiers.multitarget.CCp;
import weka.classifiers.Classifier;
import weka.classifiers.SingleClassifierEnhancer;
import weka.core.Capabilities.Capability;

/** What MEKA 1.9.9's classes do not declare about themselves. */
public final class Traits {
  /** They count votes, share 1 among the labels, or add up activations. */
  private static final List<Class<?>> WITH_OTHER_SCORES =
      List.of(RAkEL.class, FW.class, RandomSubspaceML.class, RT.class, ARAMNetworkClass.class);

  private static final List<Class<?>> UNSERIALISABLE =
      List.of(
          HOMER.class,
          ERFH.class,
          CCq.class,
          CCp.class,
          CCUpdateable.class,
          DBPNN.class,
          DeepML.class,
          ARAMNetworkSparse.class,
          ARAMNetworkSparseV.class,
          HARAMNetwork.class);

  private Traits() {}

  public static boolean givesProbabilities(Classifier classifier) {
    for (Classifier part = classifier; part != null; part = inner(part)) {
      if (part instanceof Wrapper) {
        return true;
      }
      if (isAny(part, WITH_OTHER_SCORES)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether it chooses its own labels, or passes on or averages the confidences of one that does.
   */
  public static boolean decides(Classifier classifier) {
    return givesProbabilities(classifier) && parts(classifier).anyMatch(Decides.class::isInstance);
  }

  public static boolean needsPython(Classifier trained) {
    return parts(trained).anyMatch(PythonClassifier.class::isInstance);
  }

  /** The classifier, and those inside it. */
  public static Stream<Classifier> parts(Classifier classifier) {
    return Stream.iterate(classifier, Objects::nonNull, Traits::inner);
  }

  /** The name of the classifier, or of one inside it, that Java cannot save trained; or null. */
  public static String unserialisablePart(Classifier classifier) {
    for (Classifier part = classifier; part != null; part = inner(part)) {
      if (isAny(part, UNSERIALISABLE)) {
        return part.getClass().getName();
      }
    }
    return null;
  }

  /** The others take an unknown label for 0, or fail. */
  public static boolean usesUnknownLabels(Classifier classifier) {
    return classifier.getClass() == BR.class
        || classifier instanceof Wrapper
        || classifier instanceof PythonClassifier;
  }

  /** Why the classifier would fail without naming the cause, or late, or never end; or null. */
  static String objection(Classifier classifier, int labels) {
    Classifier innermost = classifier;
    while (inner(innermost) != null) {
      innermost = inner(innermost);
    }
    if ((classifier instanceof PLST || classifier instanceof Maniac)
        && !innermost.getCapabilities().handles(Capability.NUMERIC_CLASS)) {
      return "It learns numbers, so give it options such as \"-W CR -- -W LinearRegression\".";
    }
    if (classifier instanceof MULAN
        && ((MULAN) classifier).getMethod().startsWith("RAkEL")
        && labels < 5) {
      return "With fewer than 5 labels its RAkEL looks for ever for more label sets than there"
          + " are. Choose another method, as with \"-S BR\".";
    }
    if (labels < leastLabels(classifier)) {
      return "Its label sets (-k) are larger than the "
          + labels
          + " label(s). Lower -k, or use BR.";
    }
    return null;
  }

  private static int leastLabels(Classifier classifier) {
    boolean drawsLabelSets = classifier instanceof RAkEL || classifier.getClass() == RAkELd.class;
    return drawsLabelSets ? ((RAkELd) classifier).getK() : 1;
  }

  /** What learns in this classifier's place where there are as few as two labels. */
  public static Classifier forFewLabels(Classifier classifier) {
    if (leastLabels(classifier) <= 2 && !(classifier instanceof MulanHOMER)) {
      return classifier;
    }
    BR relevance = new BR();
    relevance.setClassifier(inner(classifier));
    return relevance;
  }

  private static boolean isAny(Classifier classifier, List<Class<?>> types) {
    return types.stream().anyMatch(type -> type.isInstance(classifier));
  }

  static Classifier inner(Classifier classifier) {
    return classifier instanceof SingleClassifierEnhancer
        ? ((SingleClassifierEnhancer) classifier).getClassifier()
        : null;
  }
}
