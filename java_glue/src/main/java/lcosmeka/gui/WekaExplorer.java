package lcosmeka.gui;

import weka.gui.explorer.ClassifierPanel;
import weka.gui.explorer.Explorer;
import weka.gui.explorer.ExplorerDefaults;

/** Opens Weka's Explorer with our Classify tab in place of its own. */
public final class WekaExplorer {
  private WekaExplorer() {}

  public static void main(String[] args) {
    String tabs = String.join(",", ExplorerDefaults.getTabs());
    ExplorerDefaults.set(
        "Tabs", tabs.replace(ClassifierPanel.class.getName(), WekaClassifyTab.class.getName()));
    Explorer.main(args);
  }
}
