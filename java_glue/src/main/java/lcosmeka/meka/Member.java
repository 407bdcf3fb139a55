package lcosmeka.meka;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import lcosmeka.data.Models;
import lcosmeka.data.PlannedRows;
import meka.classifiers.MultiXClassifier;
import meka.classifiers.multilabel.SemisupervisedClassifier;
import meka.core.MLUtils;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;

/** A trained copy of a MEKA classifier that answers as Python's MekaClassifier does. */
public final class Member implements Serializable {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings("serial") // Weka's classifiers are Serializable, though its interface is not.
  private final Classifier classifier;

  private final double[] scale;

  /** Trains a copy of {@code template} on data whose class index counts the labels. */
  public Member(Classifier template, Instances data) throws Exception {
    checkMultiLabel(template);
    Models.stopIfInterrupted();
    classifier = AbstractClassifier.makeCopy(template);
    scale = train(classifier, data);
  }

  static void checkMultiLabel(Classifier classifier) {
    if (!(classifier instanceof MultiXClassifier)) {
      throw new IllegalArgumentException(
          classifier.getClass().getName()
              + " is no multi-label classifier. Choose one of MEKA's, such as"
              + " meka.classifiers.multilabel.BR, and give it this one as its own classifier.");
    }
  }

  /** Trains on the rows that the classifier can use, and returns its scale of confidences. */
  public static double[] train(Classifier classifier, Instances data) throws Exception {
    Instances training = labelledRows(classifier, data);
    String name = classifier.getClass().getSimpleName();
    if (training.isEmpty()) {
      throw new IllegalArgumentException(
          name + " needs rows whose labels are all known, and there is none. Use BR.");
    }
    String objection = Traits.objection(classifier, data.classIndex());
    if (objection != null) {
      throw new IllegalArgumentException(name + " cannot learn this. " + objection);
    }
    if (classifier instanceof SemisupervisedClassifier) {
      Instances unlabelled = new Instances(data, 0);
      data.stream().filter(row -> !isLabelled(row)).forEach(unlabelled::add);
      if (unlabelled.isEmpty()) {
        throw new IllegalArgumentException(
            name
                + " is semi-supervised: it needs training rows whose labels are unknown, and there"
                + " is none. Add some, or use another classifier.");
      }
      ((SemisupervisedClassifier) classifier)
          .introduceUnlabelledData(MLUtils.setLabelsMissing(unlabelled));
    }
    // Some classifiers change their data.
    classifier.buildClassifier(PlannedRows.like(data, new Instances(training)));
    return Confidences.scaleOf(classifier, training);
  }

  /** Those that the classifier can use; without one, those whose labels are all known. */
  static Instances labelledRows(Classifier classifier, Instances data) {
    Instances rows = new Instances(data, data.size());
    boolean usesAll = classifier != null && Traits.usesUnknownLabels(classifier);
    data.stream().filter(row -> usesAll || isLabelled(row)).forEach(rows::add);
    return rows;
  }

  private static boolean isLabelled(Instance row) {
    return IntStream.range(0, row.classIndex()).noneMatch(row::isMissing);
  }

  /** From 0 to 1 for each label, which is predicted from 0.5 up. */
  public double[] confidences(Instance row) throws Exception {
    double[] scores = scores(classifier, row);
    Arrays.setAll(scores, j -> Confidences.onScale(scores[j], scale));
    return scores;
  }

  public double[][] confidences(Instances rows) throws Exception {
    double[][] result = new double[rows.size()][];
    for (int i = 0; i < result.length; i++) {
      result[i] = confidences(rows.get(i));
    }
    return result;
  }

  /** A classifier's own scores for a row whose labels it is not shown. */
  static double[] scores(Classifier classifier, Instance row) throws Exception {
    Instance hidden = (Instance) row.copy();
    for (int j = 0; j < row.classIndex(); j++) {
      hidden.setValue(j, 0);
    }
    return Models.distribution(classifier, hidden, row.classIndex());
  }

  public String getModel() {
    return ((MultiXClassifier) classifier).getModel();
  }
}
