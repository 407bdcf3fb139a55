package lcosmeka.gui;

import java.io.File;
import java.util.HashMap;
import java.util.Map;
import meka.gui.core.GUILauncher;
import meka.gui.explorer.AbstractExplorerTab;
import meka.gui.explorer.ClassifyTab;
import meka.gui.explorer.Explorer;
import meka.gui.explorer.PreprocessTab;
import weka.core.Instances;
import weka.core.converters.AbstractFileLoader;

/** MEKA's Explorer with two tabs of ours. It remembers how its rows were resampled. */
public final class MekaExplorer extends Explorer {
  private static final long serialVersionUID = 1L;

  private final transient Map<File, Resampling> atUndoPoints = new HashMap<>();
  private transient volatile Resampling resampling;

  @Override
  protected void initGUI() {
    super.initGUI();
    replace(PreprocessTab.class, new MekaPreprocessTab());
    replace(ClassifyTab.class, new MekaClassifyTab());
  }

  private void replace(Class<?> mekas, AbstractExplorerTab ours) {
    ours.setOwner(this);
    for (int i = 0; i < m_Tabs.size(); i++) {
      if (mekas.isInstance(m_Tabs.get(i))) {
        m_Tabs.set(i, ours);
        m_TabbedPane.setComponentAt(i, ours);
      }
    }
  }

  /** Null unless the rows were resampled in this window. */
  Resampling resampling() {
    return resampling;
  }

  void show(Instances data, Resampling howMade) {
    resampling = howMade;
    notifyTabsDataChanged(null, data);
  }

  @Override
  public void open(File file, AbstractFileLoader loader) {
    forgetResamplingIfLoadedBy(() -> super.open(file, loader));
  }

  @Override
  public void importText() {
    forgetResamplingIfLoadedBy(super::importText);
  }

  private void forgetResamplingIfLoadedBy(Runnable loading) {
    Instances before = m_Data;
    loading.run();
    if (m_Data != before) {
      resampling = null;
    }
  }

  @Override
  public boolean addUndoPoint() {
    boolean added = super.addUndoPoint();
    if (added) {
      atUndoPoints.put(lastUndoPoint(), resampling);
    }
    return added;
  }

  @Override
  public void undo() {
    if (canUndo()) {
      resampling = atUndoPoints.remove(lastUndoPoint());
    }
    super.undo();
  }

  private File lastUndoPoint() {
    return m_Undo.get(m_Undo.size() - 1);
  }

  public static void main(String[] args) throws Exception {
    GUILauncher.launchApplication(MekaExplorer.class, "MEKA Explorer", true, args);
  }
}
