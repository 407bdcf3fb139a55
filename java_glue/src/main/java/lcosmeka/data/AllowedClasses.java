package lcosmeka.data;

import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import lcosmeka.bridge.Confinement;
import mulan.classifier.MultiLabelLearner;
import weka.classifiers.Classifier;
import weka.core.WekaPackageLibIsolatingClassLoader;

/**
 * The classes that a saved model may hold.
 *
 * <p>It is the whole JVM's filter, because one on a stream does not see the inner stream that
 * Weka's SerializedObject opens. It judges only on confined threads.
 */
public final class AllowedClasses implements ObjectInputFilter {
  public static final String ENVIRONMENT_VARIABLE = "LCOS_MEKA_JAVA_CLASSES";

  /** Parts of Weka that run scripts, or reach databases, files and servers. */
  private static final String REFUSED =
      "!weka.classifiers.scripting.**;!weka.core.scripting.**;!weka.core.converters.**;"
          + "!weka.core.xml.**;!weka.core.packageManagement.**;";

  private static final String LEARNERS =
      "lcosmeka.**;weka.classifiers.**;weka.filters.**;weka.core.**;weka.estimators.**;"
          + "weka.attributeSelection.**;weka.clusterers.**;weka.associations.**;"
          + "weka.experiment.Stats;weka.experiment.PairedStats;"
          + "meka.classifiers.**;meka.filters.**;meka.core.**;mulan.**;"
          + "Jama.*;no.uib.cipr.matrix.**;org.kramerlab.**;gnu.trove.**;mst.*;rbms.*;"
          + "scala.Option;scala.None$;scala.Some;scala.collection.immutable.$colon$colon;"
          + "scala.collection.immutable.Nil$;scala.collection.immutable.ListSerializeEnd$;";

  /** Values and collections. A date attribute holds a format, and that a calendar. */
  private static final String OF_JAVA =
      "java.lang.*;java.util.*;java.math.*;java.text.*;java.time.*;java.io.File;"
          + "java.util.regex.Pattern;java.util.concurrent.ConcurrentHashMap*;"
          + "java.util.concurrent.atomic.*;java.util.concurrent.locks.*;sun.util.calendar.ZoneInfo";

  private static final AllowedClasses FILTER = new AllowedClasses();

  private final ObjectInputFilter byName =
      Config.createFilter(
          System.getenv().getOrDefault(ENVIRONMENT_VARIABLE, "")
              + ";"
              + REFUSED
              + LEARNERS
              + OF_JAVA);

  private AllowedClasses() {}

  /** Confines this thread for the rest of its life. */
  public static synchronized void enforceOnThisThread() {
    if (Config.getSerialFilter() == null) {
      Config.setSerialFilter(FILTER);
    }
    Confinement.confineThisThread();
  }

  /** A JVM has one filter. Where that is the user's own, this stream must pass both. */
  static void enforceOn(ObjectInputStream stream) {
    ObjectInputFilter usersOwn = stream.getObjectInputFilter();
    if (usersOwn != FILTER) {
      stream.setObjectInputFilter(
          info -> {
            FILTER.checkInput(info);
            return usersOwn.checkInput(info);
          });
    }
  }

  /** It refuses by throwing, since the JVM's own refusal does not name the class. */
  @Override
  public Status checkInput(FilterInfo info) {
    if (!Confinement.holdsHere() || info.serialClass() == null) {
      return Status.UNDECIDED;
    }
    Class<?> type = info.serialClass();
    while (type.isArray()) {
      type = type.getComponentType();
    }
    Status named = byName.checkInput(info);
    if (named == Status.ALLOWED || named == Status.UNDECIDED && isNeeded(type)) {
      return Status.ALLOWED;
    }
    throw new SecurityException(
        String.format(
            "It holds a %1$s, which is none of the Java classes that learners need. If you trust"
                + " the file, allow the class with %2$s='%1$s'.",
            type.getName(), ENVIRONMENT_VARIABLE));
  }

  /** Beside those that are named: what the user loaded as a package, or wrote as a learner. */
  private static boolean isNeeded(Class<?> type) {
    return type.isPrimitive()
        || type.getClassLoader() instanceof WekaPackageLibIsolatingClassLoader
        || Classifier.class.isAssignableFrom(type.getNestHost())
        || MultiLabelLearner.class.isAssignableFrom(type.getNestHost());
  }
}
