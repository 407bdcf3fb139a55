package meka.gui.explorer;

import java.awt.BorderLayout;
import javax.swing.SwingUtilities;
import lcosmeka.gui.ExplorerGuard;
import lcosmeka.gui.RareLabelsPanel;
import weka.core.Instances;

/** The Explorer finds this in its own package. With it come the guards of the other tabs. */
public class RareLabelsTab extends AbstractExplorerTab {
  private static final long serialVersionUID = 1L;

  private transient ExplorerGuard guard;
  private RareLabelsPanel panel;

  @Override
  public String getTitle() {
    return "Rare labels";
  }

  @Override
  public void setOwner(Explorer explorer) {
    super.setOwner(explorer);
    guard = new ExplorerGuard(explorer);
    panel = new RareLabelsPanel(guard);
    add(panel, BorderLayout.CENTER);
  }

  public ExplorerGuard guard() {
    return guard;
  }

  @Override
  public void setData(Instances data) {
    guard.dataChanged(data);
    super.setData(data);
    SwingUtilities.invokeLater(() -> panel.show(data));
  }
}
