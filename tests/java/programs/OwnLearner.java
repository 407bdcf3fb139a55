package example;

import java.io.Serializable;
import weka.classifiers.trees.J48;

/** Someone's own Weka classifier, with a part that is no classifier. */
public class OwnLearner extends J48 {
  private final Part part = new Part();
}

class Part implements Serializable {}
