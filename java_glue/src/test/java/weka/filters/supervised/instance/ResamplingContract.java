package weka.filters.supervised.instance;

import java.io.StringReader;
import lcosmeka.Samples;
import meka.classifiers.multilabel.CC;
import meka.classifiers.multilabel.meta.ResampledClassifier;
import weka.core.CheckGOE;
import weka.core.CheckOptionHandler;
import weka.core.Instances;
import weka.core.Utils;
import weka.filters.AbstractFilterTest;
import weka.filters.Filter;

/** Weka's own checks of options, tooltips, batches and serialisation, on multi-label data. */
public abstract class ResamplingContract extends AbstractFilterTest {
  protected ResamplingContract(String name) {
    super(name);
  }

  @Override
  protected void setUp() throws Exception {
    super.setUp();
    m_Instances = Samples.imbalanced(120, 4, 0);
    m_FilteredClassifier = null; // That check is for single-label data; MEKA's is run from Python.
  }

  /** In place of Weka's stored reference output: the rows grow, and the originals come first. */
  @Override
  public void testRegression() {
    Instances result = useFilter();
    assertTrue(result.size() > m_Instances.size());
    assertTrue(result.relationName().matches("generated lcos-resampled-120-\\w{8}: -C 4"));
    result.setRelationName(m_Instances.relationName());
    assertEquals(m_Instances.toString(), new Instances(result, 0, m_Instances.size()).toString());
  }

  public void testSecondBatchPassesUnchanged() throws Exception {
    useFilter();
    Instances later = Samples.imbalanced(50, 4, 1);
    assertEquals(later.toString(), Filter.useFilter(later, Filter.makeCopy(m_Filter)).toString());
  }

  public void testMekaCanReadTheLabelCountAfterwards() throws Exception {
    Instances reloaded = new Instances(new StringReader(useFilter().toString()));
    meka.core.MLUtils.prepareData(reloaded);
    assertEquals(4, reloaded.classIndex());
  }

  public void testTheMetaClassifierKeepsItsSeedsAndPassesWekasChecks() throws Exception {
    ResampledClassifier classifier = new ResampledClassifier();
    String filter = Utils.toCommandLine(m_Filter).replace("-S 1", "-S 7");
    classifier.setOptions(new String[] {"-F", filter, "-W", CC.class.getName(), "--", "-S", "9"});
    m_Instances.setClassIndex(4);
    classifier.buildClassifier(m_Instances);
    assertEquals(filter, Utils.toCommandLine(classifier.getFilter()));
    assertEquals(9, ((CC) classifier.getClassifier()).getSeed());

    CheckGOE editor = new CheckGOE();
    editor.setObject(classifier);
    editor.setSilent(true);
    assertTrue(editor.checkGlobalInfo() && editor.checkToolTips());
    CheckOptionHandler options = new CheckOptionHandler();
    options.setOptionHandler(classifier);
    options.setUserOptions(classifier.getOptions());
    options.setSilent(true);
    options.doTests();
    assertTrue(options.getSuccess());
  }
}
