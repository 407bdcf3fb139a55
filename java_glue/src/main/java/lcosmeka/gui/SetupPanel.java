package lcosmeka.gui;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Font;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JDialog;
import javax.swing.JMenuBar;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import lcosmeka.bridge.Interpreters;
import lcosmeka.bridge.Python;
import lcosmeka.bridge.ResamplingException;
import lcosmeka.setup.Setup;
import weka.gui.GUIChooser;

/** Finds a Python that has lcos-meka, or offers to make one. Weka lists it under Tools. */
public final class SetupPanel extends JPanel implements GUIChooser.GUIChooserMenuPlugin {
  private static final long serialVersionUID = 1L;
  private static final String TITLE = "Set up lcos-meka";

  private final JTextArea said = Dialogs.text("", "", "", "");
  private final JTextArea log = new JTextArea(14, 76);
  private final JButton install = new JButton("Install");
  private final Tasks tasks = new Tasks(this::enableButton);
  private boolean canInstall;

  public SetupPanel() {
    super(new BorderLayout(6, 6));
    log.setEditable(false);
    log.setLineWrap(true);
    log.setFont(new Font(Font.MONOSPACED, Font.PLAIN, 11));
    install.addActionListener(event -> install());
    JPanel controls = new JPanel(new BorderLayout(6, 0));
    controls.add(install, BorderLayout.WEST);
    controls.add(tasks, BorderLayout.CENTER);
    add(said, BorderLayout.NORTH);
    add(new JScrollPane(log), BorderLayout.CENTER);
    add(controls, BorderLayout.SOUTH);
    setBorder(BorderFactory.createEmptyBorder(8, 8, 8, 8));
    enableButton();
  }

  static void open(Component parent) {
    JDialog dialog = new JDialog(SwingUtilities.getWindowAncestor(parent), TITLE);
    dialog.setDefaultCloseOperation(JDialog.DISPOSE_ON_CLOSE);
    dialog.add(new SetupPanel());
    dialog.pack();
    dialog.setLocationRelativeTo(parent);
    dialog.setVisible(true);
  }

  /** Weka makes the panel as it starts, long before anyone may ask for it. */
  @Override
  public void addNotify() {
    super.addNotify();
    tasks.start("Looking for Python...", this::workingPython, this::show);
  }

  @Override
  public void removeNotify() {
    tasks.stop();
    super.removeNotify();
  }

  private String workingPython() throws InterruptedException {
    try {
      return Python.working();
    } catch (ResamplingException e) {
      write(e.getMessage());
      return "";
    }
  }

  private void show(String python) {
    canInstall = python.isEmpty();
    said.setText(
        canInstall
            ? "No Python with lcos-meka was found. Install makes one in "
                + Interpreters.ownEnvironment()
                + ", from a Python 3.11 or newer on this machine. It downloads libraries such as"
                + " scikit-learn, which take about 700 MB, and needs no administrator."
            : "Ready. lcos-meka uses " + python + ".");
  }

  private void install() {
    tasks.start(
        "Installing, which takes some minutes...", () -> Setup.install(this::write), this::show);
  }

  private void write(String line) {
    SwingUtilities.invokeLater(() -> log.append(line + "\n"));
  }

  private void enableButton() {
    install.setEnabled(canInstall && !tasks.isRunning());
  }

  @Override
  public String getApplicationName() {
    return TITLE;
  }

  @Override
  public Menu getMenuToDisplayIn() {
    return Menu.TOOLS;
  }

  @Override
  public String getMenuEntryText() {
    return TITLE;
  }

  @Override
  public JMenuBar getMenuBar() {
    return null;
  }
}
