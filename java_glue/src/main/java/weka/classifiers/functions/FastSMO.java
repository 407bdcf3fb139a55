package weka.classifiers.functions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import lcosmeka.svm.Coding;
import lcosmeka.svm.Machine;
import lcosmeka.svm.Pairwise;
import lcosmeka.svm.PairwiseTraining;
import lcosmeka.svm.Settings;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.functions.supportVector.Kernel;
import weka.classifiers.functions.supportVector.PolyKernel;
import weka.core.Capabilities;
import weka.core.Capabilities.Capability;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Option;
import weka.core.SelectedTag;
import weka.core.TechnicalInformation;
import weka.core.TechnicalInformation.Field;
import weka.core.TechnicalInformationHandler;
import weka.core.Utils;
import weka.core.WeightedInstancesHandler;

/**
 * The linear support vector machine that {@link SMO} learns by default, learned far sooner.
 *
 * <p>It has SMO's scaling, nominal coding, missing values, row weights, free bias, pairwise classes
 * and confidences, so it predicts as SMO does, but for rows within the tolerance of the boundary.
 */
public class FastSMO extends AbstractClassifier
    implements WeightedInstancesHandler, TechnicalInformationHandler {
  private static final long serialVersionUID = 1L;

  public static final String NOT_CONVERGED =
      "FastSMO did not converge, so its predictions may differ from SMO's. "
          + "Scale the features (-N 0), lower -C, or allow more passes (-I).";

  private static final double DEFAULT_TOLERANCE = 1e-3;
  private static final int DEFAULT_PASSES = 100_000;

  private double cost = 1;
  private int filterType = SMO.FILTER_NORMALIZE;
  private double tolerance = DEFAULT_TOLERANCE;
  private boolean buildCalibrationModels;
  private int numFolds = -1;
  private int randomSeed = 1;
  private int maxPasses = DEFAULT_PASSES;

  private Pairwise model;
  private Coding coding;
  private String[] classNames;
  private String columnNames;

  public String globalInfo() {
    return "A linear support vector machine. It solves the same problem as SMO with its default "
        + "kernel, and so predicts as SMO does, but far sooner. Missing values are replaced, "
        + "nominal attributes become binary ones, and attributes are normalized by default. "
        + "Several classes are learned in pairs. For any other kernel, use SMO.\n\n"
        + getTechnicalInformation();
  }

  @Override
  public TechnicalInformation getTechnicalInformation() {
    TechnicalInformation paper = new TechnicalInformation(TechnicalInformation.Type.INPROCEEDINGS);
    paper.setValue(
        Field.AUTHOR,
        "C.-J. Hsieh and K.-W. Chang and C.-J. Lin and S. S. Keerthi and S. Sundararajan");
    paper.setValue(Field.TITLE, "A Dual Coordinate Descent Method for Large-scale Linear SVM");
    paper.setValue(Field.BOOKTITLE, "International Conference on Machine Learning");
    paper.setValue(Field.YEAR, "2008");
    return paper;
  }

  @Override
  public Capabilities getCapabilities() {
    Capabilities capabilities = super.getCapabilities();
    capabilities.disableAll();
    capabilities.enable(Capability.NUMERIC_ATTRIBUTES);
    capabilities.enable(Capability.NOMINAL_ATTRIBUTES);
    capabilities.enable(Capability.MISSING_VALUES);
    capabilities.enable(Capability.NOMINAL_CLASS);
    capabilities.enable(Capability.MISSING_CLASS_VALUES);
    return capabilities;
  }

  @Override
  public void buildClassifier(Instances data) throws Exception {
    getCapabilities().testWithFail(data);
    Coding ofData = new Coding(data, data.classIndex());
    model = PairwiseTraining.train(data, ofData, settings(), numFolds);
    coding = ofData;
    classNames = new String[data.numClasses()];
    Arrays.setAll(classNames, data.classAttribute()::value);
    columnNames = coding.names(data);
    if (!model.converged()) {
      System.err.println("Warning: " + NOT_CONVERGED);
    }
  }

  /** The options, for learners that train many machines on one table. */
  public Settings settings() {
    return new Settings(cost, filterType, tolerance, maxPasses, buildCalibrationModels, randomSeed);
  }

  @Override
  public double[] distributionForInstance(Instance row) throws Exception {
    return trained().distributions(coding.code(List.of(row)))[0];
  }

  @Override
  public double[][] distributionsForInstances(Instances rows) throws Exception {
    return trained().distributions(coding.code(rows));
  }

  @Override
  public boolean implementsMoreEfficientBatchPrediction() {
    return true;
  }

  /** The machine for two classes, by ascending index. Its output is positive for the second. */
  public Machine machine(int first, int second) {
    return trained().machine(first, second);
  }

  /** Whether every machine reached the tolerance. */
  public boolean converged() {
    return trained().converged();
  }

  private Pairwise trained() {
    if (model == null) {
      throw new IllegalStateException("FastSMO has not been trained.");
    }
    return model;
  }

  @Override
  public String toString() {
    if (model == null) {
      return "FastSMO: No model built yet.";
    }
    return "FastSMO\n\nThe weights apply to the attributes as they are, without scaling.\n"
        + "A positive sum means the second class.\n\n"
        + model.describe(classNames, columnNames.split("\n", -1))
        + (model.converged() ? "" : "Warning: " + NOT_CONVERGED + "\n");
  }

  @Override
  public Enumeration<Option> listOptions() {
    List<Option> options = new ArrayList<>();
    options.add(option("-C <double>", cTipText() + " (default 1)"));
    options.add(option("-N <0|1|2>", "0 normalizes, 1 standardizes, 2 does neither. (default 0)"));
    options.add(option("-L <double>", toleranceParameterTipText() + " (default 0.001)"));
    options.add(option("-M", buildCalibrationModelsTipText()));
    options.add(option("-V <int>", numFoldsTipText() + " (default -1)"));
    options.add(option("-W <int>", randomSeedTipText() + " (default 1)"));
    options.add(option("-I <int>", maxPassesTipText() + " (default " + DEFAULT_PASSES + ")"));
    options.addAll(Collections.list(super.listOptions()));
    return Collections.enumeration(options);
  }

  private static Option option(String synopsis, String description) {
    return new Option(
        "\t" + description, synopsis.substring(1, 2), synopsis.contains("<") ? 1 : 0, synopsis);
  }

  @Override
  public void setOptions(String[] options) throws Exception {
    acceptSmosDefaults(options);
    setC(number('C', options, 1));
    setToleranceParameter(number('L', options, DEFAULT_TOLERANCE));
    int scaling = whole('N', options, SMO.FILTER_NORMALIZE);
    require(scaling >= 0 && scaling < SMO.TAGS_FILTER.length, "-N must be 0, 1 or 2", scaling);
    filterType = scaling;
    setBuildCalibrationModels(Utils.getFlag('M', options));
    setNumFolds(whole('V', options, -1));
    setRandomSeed(whole('W', options, 1));
    setMaxPasses(whole('I', options, DEFAULT_PASSES));
    super.setOptions(options);
    Utils.checkForRemainingOptions(options);
  }

  /** A configuration copied from SMO works if it asks for nothing that only SMO can do. */
  private static void acceptSmosDefaults(String[] options) throws Exception {
    String kernel = Utils.getOption('K', options);
    if (!kernel.isEmpty() && !isLinear(Utils.splitOptions(kernel))) {
      throw new IllegalArgumentException(
          "FastSMO has only the linear kernel. For "
              + kernel
              + ", use "
              + SMO.class.getName()
              + ".");
    }
    String calibrator = Utils.getOption("calibrator", options);
    if (!calibrator.isEmpty() && !isPlainLogistic(Utils.splitOptions(calibrator))) {
      throw new IllegalArgumentException(
          "FastSMO calibrates only by Logistic with its defaults. For "
              + calibrator
              + ", use "
              + SMO.class.getName()
              + ".");
    }
    // Neither changes the problem.
    Utils.getOption('P', options);
    Utils.getFlag("no-checks", options);
  }

  private static boolean isLinear(String[] command) throws Exception {
    if (!names(command, PolyKernel.class)) {
      return false;
    }
    PolyKernel kernel = (PolyKernel) Kernel.forName(PolyKernel.class.getName(), command);
    return kernel.getExponent() == 1 && !kernel.getUseLowerOrder();
  }

  private static boolean isPlainLogistic(String[] command) throws Exception {
    if (!names(command, Logistic.class)) {
      return false;
    }
    Logistic logistic = new Logistic();
    logistic.setOptions(command);
    return List.of(logistic.getOptions()).equals(List.of(new Logistic().getOptions()));
  }

  /** Whether the command starts with the class's name, which is then taken out of it. */
  private static boolean names(String[] command, Class<?> type) {
    if (command.length == 0 || !("." + type.getName()).endsWith("." + command[0])) {
      return false;
    }
    command[0] = "";
    return true;
  }

  private static double number(char flag, String[] options, double otherwise) throws Exception {
    String text = Utils.getOption(flag, options);
    try {
      return text.isEmpty() ? otherwise : Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw refusal("-" + flag + " must be a number", text);
    }
  }

  private static int whole(char flag, String[] options, int otherwise) throws Exception {
    double value = number(flag, options, otherwise);
    require(value == (int) value, "-" + flag + " must be a whole number", value);
    return (int) value;
  }

  private static void require(boolean holds, String rule, Object found) {
    if (!holds) {
      throw refusal(rule, found);
    }
  }

  private static IllegalArgumentException refusal(String rule, Object found) {
    return new IllegalArgumentException("FastSMO's " + rule + "; got " + found + ".");
  }

  @Override
  public String[] getOptions() {
    List<String> options = new ArrayList<>();
    Collections.addAll(options, "-C", "" + cost, "-L", "" + tolerance, "-N", "" + filterType);
    if (buildCalibrationModels) {
      options.add("-M");
    }
    Collections.addAll(options, "-V", "" + numFolds, "-W", "" + randomSeed, "-I", "" + maxPasses);
    Collections.addAll(options, super.getOptions());
    return options.toArray(new String[0]);
  }

  public double getC() {
    return cost;
  }

  public void setC(double value) {
    require(value > 0 && Double.isFinite(value), "-C must be above 0", value);
    cost = value;
  }

  public String cTipText() {
    return "The cost of a row on the wrong side of the margin.";
  }

  public SelectedTag getFilterType() {
    return new SelectedTag(filterType, SMO.TAGS_FILTER);
  }

  public void setFilterType(SelectedTag value) {
    filterType = value.getSelectedTag().getID();
  }

  public String filterTypeTipText() {
    return "How the attributes are scaled.";
  }

  public double getToleranceParameter() {
    return tolerance;
  }

  public void setToleranceParameter(double value) {
    require(value > 0 && Double.isFinite(value), "-L must be above 0", value);
    tolerance = value;
  }

  public String toleranceParameterTipText() {
    return "How far a row's output may be from its optimality condition.";
  }

  public boolean getBuildCalibrationModels() {
    return buildCalibrationModels;
  }

  public void setBuildCalibrationModels(boolean value) {
    buildCalibrationModels = value;
  }

  public String buildCalibrationModelsTipText() {
    return "Fit logistic models to the outputs, to give probabilities.";
  }

  public int getNumFolds() {
    return numFolds;
  }

  public void setNumFolds(int value) {
    require(value != 1, "-V must be at least 2, or -1 for no folds", value);
    numFolds = value;
  }

  public String numFoldsTipText() {
    return "The folds that give the logistic models their outputs; -1 uses the training rows.";
  }

  public int getRandomSeed() {
    return randomSeed;
  }

  public void setRandomSeed(int value) {
    randomSeed = value;
  }

  public String randomSeedTipText() {
    return "The seed of the folds, and of the order in which rows are visited.";
  }

  public int getMaxPasses() {
    return maxPasses;
  }

  public void setMaxPasses(int value) {
    require(value > 0, "-I must be at least 1", value);
    maxPasses = value;
  }

  public String maxPassesTipText() {
    return "The most passes over the rows in each of the two stages. Then it stops with a warning.";
  }

  public static void main(String[] arguments) {
    runClassifier(new FastSMO(), arguments);
  }
}
