package meka.classifiers.multilabel.meta;

import java.util.ArrayList;
import java.util.List;
import lcosmeka.Options;
import lcosmeka.bridge.Message;
import lcosmeka.data.Cells;
import lcosmeka.meka.CommandLine;
import lcosmeka.meka.Hints;
import lcosmeka.meka.Lesson;
import lcosmeka.meka.Member;
import lcosmeka.meka.Papers;
import lcosmeka.meka.Step;
import lcosmeka.meka.Thresholds;
import lcosmeka.meka.TuningWrapper;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.OptionMetadata;
import weka.core.TechnicalInformation;

/** Any MEKA classifier, taught and given thresholds as far as held-out rows show a gain. */
public class TaughtClassifier extends TuningWrapper {
  private static final long serialVersionUID = 1L;
  private static final String ALONE = "alone";
  private static final String TAUGHT = "taught";

  private String teacher = "auto";
  private double samplingRatio = 2;
  private boolean noHints;

  private Member model;

  /** Null where the classifier sees only the data's own columns. */
  private Hints hints;

  /** The data's columns and the hints. */
  private Instances hinted;

  private String choice;

  @Override
  protected String summary() {
    return "Teaches any classifier its rare labels, and says what it gains. A strong classifier,"
        + " the teacher, labels the training rows and new rows between them. Held-out rows then"
        + " show which does best: the classifier alone or taught, with or without tuned"
        + " thresholds. The model holds no teacher.\n\n"
        + SET_THE_THRESHOLD;
  }

  @Override
  public TechnicalInformation getTechnicalInformation() {
    return Papers.modelCompression();
  }

  @OptionMetadata(
      displayName = "teacher",
      description =
          "Any learner of lcos-meka: auto (default), or the quicker Logistic." + Options.RUNS_CODE,
      commandLineParamName = "teacher",
      commandLineParamSynopsis = "-teacher <name>",
      displayOrder = 1)
  public String getTeacher() {
    return teacher;
  }

  public void setTeacher(String value) {
    teacher = value;
  }

  public String teacherTipText() {
    return Options.tip(this, "teacher");
  }

  @OptionMetadata(
      displayName = "samplingRatio",
      description = "The new rows for each labelled one (default 2).",
      commandLineParamName = "P",
      commandLineParamSynopsis = "-P <number>",
      displayOrder = 2)
  public double getSamplingRatio() {
    return samplingRatio;
  }

  public void setSamplingRatio(double value) {
    samplingRatio = value;
  }

  public String samplingRatioTipText() {
    return Options.tip(this, "P");
  }

  @OptionMetadata(
      displayName = "noHints",
      description =
          "Let the classifier see only the data's own columns. By default it also gets a logistic"
              + " regression's score of each label, and its answers owe much to those.",
      commandLineParamName = "no-hints",
      commandLineParamSynopsis = "-no-hints",
      commandLineParamIsFlag = true,
      displayOrder = 3)
  public boolean getNoHints() {
    return noHints;
  }

  public void setNoHints(boolean value) {
    noHints = value;
  }

  public String noHintsTipText() {
    return Options.tip(this, "no-hints");
  }

  @Override
  protected String twin() {
    return "Taught";
  }

  @Override
  protected List<String> settings() {
    return with(
        super.settings(),
        "teacher=" + teacher,
        "sampling_ratio=" + samplingRatio,
        "hints=" + !noHints);
  }

  @Override
  protected void train(Instances raw, Instances data) throws Exception {
    List<Step> folds = plan("course", data);
    Step last = folds.remove(folds.size() - 1);
    Lesson lesson = last.lesson(data);
    Message request = heldOut(folds, data);
    request.put("has_hints", new int[] {lesson != null && lesson.hints != null ? 1 : 0});
    tryEach(lesson == null ? List.of(ALONE) : List.of(ALONE, TAUGHT), folds, data, request);

    Message reply = ask("choice", request);
    choice = reply.texts("summary")[0];
    thresholds = reply.has("thresholds") ? new Thresholds(reply, data) : new Thresholds(data);
    follow(last, reply.texts("training")[0], data);
  }

  /** Some classifiers need rows whose labels are all known, and others rows without any. */
  private void tryEach(List<String> trainings, List<Step> folds, Instances data, Message request)
      throws Exception {
    List<Exception> failures = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (String training : trainings) {
      try {
        request.put(training, heldOutScores(folds, training, data));
      } catch (InterruptedException e) {
        throw e;
      } catch (Exception e) {
        failures.add(e);
        notes.add("lcos-meka: The learner could not be tried " + training + ": " + e.getMessage());
      }
    }
    if (failures.size() == trainings.size()) {
      throw failures.get(0);
    }
    notes.forEach(System.err::println);
  }

  private List<double[]> heldOutScores(List<Step> folds, String training, Instances data)
      throws Exception {
    List<double[]> scores = new ArrayList<>();
    for (Step fold : folds) {
      follow(fold, training, data);
      for (Instance row : fold.heldOut(data)) {
        scores.add(scores(row));
      }
    }
    return scores;
  }

  private void follow(Step step, String training, Instances data) throws Exception {
    Lesson lesson = training.equals(TAUGHT) ? step.lesson(data) : null;
    hints = lesson == null ? null : lesson.hints;
    hinted = hints == null ? null : new Instances(lesson.rows, 0);
    model =
        new Member(m_Classifier, lesson == null ? step.training(data, getPython()) : lesson.rows);
  }

  private double[] scores(Instance row) throws Exception {
    return model.confidences(
        hints == null ? row : Cells.row(row, hints.beside(row.toDoubleArray()), hinted));
  }

  @Override
  protected double[] confidences(Instance row) throws Exception {
    return thresholds.centred(scores(row));
  }

  @Override
  protected String trainedModel() {
    return choice + "\n\n" + thresholds + "\n" + model.getModel();
  }

  public static void main(String[] args) {
    CommandLine.run(new TaughtClassifier(), args);
  }
}
