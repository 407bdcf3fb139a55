package lcosmeka.meka;

import weka.core.TechnicalInformation;
import weka.core.TechnicalInformation.Field;
import weka.core.TechnicalInformation.Type;

/** The papers that the classifiers cite. */
public final class Papers {
  private Papers() {}

  public static TechnicalInformation ldaml() {
    return paper(
        Type.ARTICLE,
        "Peng and Huang and Chen and Wang and Xie",
        "A general framework for multi-label learning towards class correlations and class"
            + " imbalance",
        "Intelligent Data Analysis",
        2019);
  }

  public static TechnicalInformation resamplingEnsembles() {
    return paper(
        Type.ARTICLE,
        "Liu and Blekas and Tsoumakas",
        "Multi-label sampling based on local label imbalance",
        "Pattern Recognition",
        2022);
  }

  public static TechnicalInformation thresholds() {
    return paper(
        Type.INPROCEEDINGS,
        "Yang",
        "A study of thresholding strategies for text categorization",
        "SIGIR",
        2001);
  }

  public static TechnicalInformation modelCompression() {
    return paper(
        Type.INPROCEEDINGS,
        "Bucilua and Caruana and Niculescu-Mizil",
        "Model compression",
        "KDD",
        2006);
  }

  public static TechnicalInformation scikitLearn() {
    return paper(
        Type.ARTICLE,
        "Pedregosa and others",
        "Scikit-learn: machine learning in Python",
        "Journal of Machine Learning Research",
        2011);
  }

  public static TechnicalInformation meka() {
    return paper(
        Type.ARTICLE,
        "Read and Reutemann and Pfahringer and Holmes",
        "MEKA: a multi-label/multi-target extension to Weka",
        "Journal of Machine Learning Research",
        2016);
  }

  private static TechnicalInformation paper(
      Type type, String authors, String title, String venue, int year) {
    TechnicalInformation paper = new TechnicalInformation(type);
    paper.setValue(Field.AUTHOR, authors);
    paper.setValue(Field.TITLE, title);
    paper.setValue(type == Type.ARTICLE ? Field.JOURNAL : Field.BOOKTITLE, venue);
    paper.setValue(Field.YEAR, String.valueOf(year));
    return paper;
  }
}
