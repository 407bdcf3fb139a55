import java.awt.Window;
import java.io.File;
import java.util.Arrays;
import javax.swing.JComboBox;
import javax.swing.JMenu;
import javax.swing.JMenuBar;
import javax.swing.JTextArea;
import meka.gui.explorer.ClassifyTab;
import meka.gui.explorer.Explorer;
import meka.gui.explorer.PreprocessTab;
import weka.gui.GUIChooser;
import weka.gui.GenericObjectEditor;

/** Windows whose class path has nothing of ours, but which have the Weka package. */
public class InPackage extends Screen {
  public static void main(String[] args) {
    exitAfter(() -> {
      if (args[0].equals("meka")) {
        meka(args[1]);
      } else {
        weka(new File(args[1]));
      }
    });
  }

  static void meka(String file) throws Exception {
    Explorer.main(new String[] {file});
    PreprocessTab preprocess = waitFor(() -> inAnyWindow(PreprocessTab.class));
    int rows = waitFor(preprocess::getData).size();
    choose(Screen.<GenericObjectEditor>field(preprocess, "m_GenericObjectEditor"), "LCOS");
    click(preprocess, "Apply");
    waitFor(() -> preprocess.getData().size() > rows && !preprocess.isRunning() ? true : null);
    ClassifyTab classify = inAnyWindow(ClassifyTab.class);
    show(classify);
    onScreen(() -> all(classify, JComboBox.class).get(0).setSelectedItem("Cross-validation"));
    System.out.println("stop = " + answer(() -> click(classify, "Start"), "Cancel"));
  }

  static void weka(File picture) throws Exception {
    GUIChooser.main(new String[0]);
    JMenuBar bar = waitFor(() -> inAnyWindow(JMenuBar.class));
    JMenu tools = all(bar, JMenu.class).stream().filter(menu -> menu.getText().equals("Tools")).findAny().orElseThrow();
    click(tools.getPopupMenu(), "Set up lcos-meka");
    JTextArea said = waitFor(() -> Arrays.stream(Window.getWindows())
        .flatMap(window -> all(window, JTextArea.class).stream())
        .filter(area -> area.isShowing() && area.getText().startsWith("Ready")).findAny().orElse(null));
    System.out.println("first = " + said.getText());
    photograph(said, picture);
  }
}
