package meka.gui.experimenter.menu;

import lcosmeka.gui.ExperimenterGuard;
import meka.gui.experimenter.Experimenter;

/** The Experimenter finds this in its own package, and so lets the guard in. */
public class RareLabelsChecks extends AbstractExperimenterMenuItem {
  private static final long serialVersionUID = 1L;

  @Override
  public void setOwner(Experimenter window) {
    super.setOwner(window);
    ExperimenterGuard.install(window);
  }

  @Override
  public String getMenu() {
    return "Execution";
  }

  @Override
  public String getItem() {
    return "What lcos-meka checks...";
  }

  @Override
  protected void launch() {
    ExperimenterGuard.explain(getOwner());
  }
}
