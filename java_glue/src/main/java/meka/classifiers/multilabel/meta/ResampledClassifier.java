package meka.classifiers.multilabel.meta;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import lcosmeka.Options;
import lcosmeka.ResamplingFilter;
import lcosmeka.data.Header;
import lcosmeka.gui.Hosts;
import lcosmeka.meka.CommandLine;
import lcosmeka.meka.Features;
import lcosmeka.meka.Requests;
import lcosmeka.meka.StringReaders;
import meka.classifiers.MultiXClassifier;
import meka.classifiers.multilabel.BR;
import meka.classifiers.multilabel.ProblemTransformationMethod;
import weka.core.Capabilities;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Option;
import weka.core.Utils;
import weka.filters.Filter;
import weka.filters.supervised.instance.LCOS;

/**
 * Resamples the training rows, then trains any MEKA classifier on them. Unlike FilteredClassifier
 * it needs no extra flag, overwrites no seed and never bootstraps weighted rows.
 */
public class ResampledClassifier extends ProblemTransformationMethod {
  private static final long serialVersionUID = 1L;

  private ResamplingFilter filter = new LCOS();

  /** Null where the classifier is given the columns as they are. */
  private Features features;

  /** Null in the models of releases up to 0.2, which take columns by their position. */
  private Header header;

  public ResampledClassifier() {
    m_Classifier = new BR();
  }

  @Override
  public String globalInfo() {
    return "Resamples the training rows with TaughtSampler, LCOS or MultiLabelResample, then trains"
        + " a multi-label classifier on them. Test rows are never resampled, so cross-validation is"
        + " safe.";
  }

  @Override
  protected String defaultClassifierString() {
    return BR.class.getName();
  }

  public Filter getFilter() {
    return filter;
  }

  /** Takes a {@code Filter}, because that is the type for which the Explorer has an editor. */
  public void setFilter(Filter value) {
    if (!(value instanceof ResamplingFilter)) {
      throw new IllegalArgumentException(
          "The filter must be TaughtSampler, LCOS or MultiLabelResample, not "
              + value.getClass().getName()
              + ".");
    }
    filter = (ResamplingFilter) value;
  }

  public String filterTipText() {
    return "The resampler: TaughtSampler, LCOS or MultiLabelResample, from weka.filters.supervised.instance.";
  }

  @Override
  public Enumeration<Option> listOptions() {
    List<Option> options = new ArrayList<>();
    options.add(new Option("\t" + filterTipText(), "F", 1, "-F <filter and its options>"));
    options.addAll(Collections.list(super.listOptions()));
    return Collections.enumeration(options);
  }

  @Override
  public void setOptions(String[] options) throws Exception {
    String[] words = Utils.splitOptions(Utils.getOption('F', options));
    if (words.length == 0) {
      filter = new LCOS();
    } else {
      String name = words[0];
      words[0] = "";
      setFilter((Filter) Utils.forName(Filter.class, name, words));
    }
    super.setOptions(Options.withFullNames(options));
  }

  @Override
  public String[] getOptions() {
    List<String> options = new ArrayList<>(List.of("-F", Utils.toCommandLine(filter)));
    Collections.addAll(options, super.getOptions());
    return options.toArray(new String[0]);
  }

  @Override
  public void buildClassifier(Instances data) throws Exception {
    if (!(m_Classifier instanceof MultiXClassifier)) {
      throw new IllegalArgumentException(
          "The classifier (-W) must be one of MEKA's, such as " + BR.class.getName() + ".");
    }
    Hosts.trains();
    testCapabilities(data);
    features = null;
    ResamplingFilter fresh = (ResamplingFilter) Filter.makeCopy(filter);
    Instances rows = data;
    if (Features.areNeededFor(data) && !StringReaders.readsStrings(m_Classifier)) {
      features =
          new Features(data, Requests.labelColumns(data), filter.getIgnore(), filter.getPython());
      rows = features.encodedTraining(data);
      fresh.setIgnore("");
    }
    header = features == null ? new Header(data) : new Header(data, features.inputs());
    boolean namesLabels = !filter.getLabels().isEmpty(); // A Mulan XML file can add a hierarchy.
    m_Classifier.buildClassifier(
        fresh.resample(rows, namesLabels ? Map.of() : Requests.flatLabels(rows)));
  }

  @Override
  public double[] distributionForInstance(Instance row) throws Exception {
    Instance own = header == null ? row : header.conformed(row);
    double[] confidences =
        m_Classifier.distributionForInstance(
            features == null ? own : features.encoded(own, filter.getPython()));
    return header == null ? confidences : header.inOrderOf(row, confidences);
  }

  @Override
  public Capabilities getCapabilities() {
    return Features.addedTo(super.getCapabilities());
  }

  @Override
  public String getModel() {
    if (!(m_Classifier instanceof MultiXClassifier)) {
      return "";
    }
    String model = ((MultiXClassifier) m_Classifier).getModel();
    return features == null ? model : features + "\n\n" + model;
  }

  public static void main(String[] args) {
    CommandLine.run(new ResampledClassifier(), args);
  }
}
