import java.awt.Color;
import java.awt.Component;
import java.awt.Container;
import java.awt.Frame;
import java.awt.Robot;
import java.awt.Window;
import java.beans.PropertyDescriptor;
import java.beans.PropertyEditor;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import javax.imageio.ImageIO;
import javax.swing.AbstractButton;
import javax.swing.BorderFactory;
import javax.swing.JFileChooser;
import javax.swing.JOptionPane;
import javax.swing.JTabbedPane;
import javax.swing.JTextArea;
import javax.swing.JTree;
import javax.swing.SwingUtilities;
import javax.swing.tree.DefaultMutableTreeNode;
import javax.swing.tree.TreePath;
import org.apache.commons.lang3.reflect.FieldUtils;
import weka.gui.GenericObjectEditor;
import weka.gui.PropertyPanel;
import weka.gui.PropertySheetPanel;

/** What a person does in a window. */
public class Screen {
  interface Change {
    void make(PropertySheetPanel sheet) throws Exception;
  }

  interface Action {
    void run() throws Exception;
  }

  static void exitAfter(Action action) {
    try {
      action.run();
    } catch (Throwable e) {
      e.printStackTrace();
      System.exit(1);
    }
    System.exit(0);
  }

  /** Picks a class in the tree behind the Choose button. */
  static void choose(GenericObjectEditor editor, String name) throws Exception {
    onScreen(() -> {
      JTree tree = all(editor.getChooseClassPopupMenu(), JTree.class).get(0);
      DefaultMutableTreeNode root = (DefaultMutableTreeNode) tree.getModel().getRoot();
      DefaultMutableTreeNode leaf = (DefaultMutableTreeNode) Collections.list(root.depthFirstEnumeration()).stream()
          .filter(node -> node.toString().equals(name)).findAny().orElseThrow();
      tree.setSelectionPath(new TreePath(leaf.getPath()));
    });
    System.out.println("chose " + editor.getValue().getClass().getSimpleName());
  }

  static void edit(Container tab, GenericObjectEditor editor, String name, String text, String picture) throws Exception {
    edit(tab, editor, picture, sheet -> {
      PropertyDescriptor[] properties = field(sheet, "m_Properties");
      PropertyEditor[] editors = field(sheet, "m_Editors");
      for (int i = 0; i < properties.length; i++) {
        if (properties[i].getName().equals(name)) {
          editors[i].setAsText(text);
        }
      }
    });
  }

  static void edit(Container tab, GenericObjectEditor editor, String picture, Change change) throws Exception {
    onScreen(editor::getCustomEditor); // It is made on first use, and not safely from two threads.
    // The dialog is modal, so this call returns only once it is closed.
    SwingUtilities.invokeLater(() -> all(tab, PropertyPanel.class).get(0).showPropertyDialog());
    Container dialog = (Container) editor.getCustomEditor();
    waitFor(() -> dialog.isShowing() ? true : null);
    PropertySheetPanel sheet = all(dialog, PropertySheetPanel.class).get(0);
    if (picture != null) {
      Window window = SwingUtilities.getWindowAncestor(tab);
      onScreen(() -> {
        window.setBounds(0, 0, 1100, 760);
        SwingUtilities.getWindowAncestor(dialog).setLocation(560, 150);
        SwingUtilities.getRootPane(dialog).setBorder(BorderFactory.createLineBorder(Color.GRAY, 2));
      });
      photograph(tab, new File(picture));
    }
    onScreen(() -> change.make(sheet));
    click(dialog, "OK");
  }

  /** Answers the file dialog that is about to open. */
  static void pick(String file) {
    try {
      JFileChooser chooser = waitFor(() -> inAnyWindow(JFileChooser.class));
      onScreen(() -> {
        chooser.setSelectedFile(new File(file));
        chooser.approveSelection();
      });
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  static void photograph(Component part, File picture) throws Exception {
    Thread.sleep(1000);
    ImageIO.write(new Robot().createScreenCapture(SwingUtilities.getWindowAncestor(part).getBounds()), "png", picture);
  }

  static void show(Component tab) throws Exception {
    onScreen(() -> ((JTabbedPane) tab.getParent()).setSelectedComponent(tab));
  }

  static void click(Container within, String text) throws Exception {
    AbstractButton button = waitFor(() -> all(within, AbstractButton.class).stream().filter(b -> text.equals(b.getText()) && b.isEnabled()).findFirst().orElse(null));
    onScreen(button::doClick);
  }

  static <T> T inAnyWindow(Class<T> type) {
    for (Window window : Frame.getWindows()) {
      if (window.isShowing() && !all(window, type).isEmpty()) {
        return all(window, type).get(0);
      }
    }
    return null;
  }

  static <T> List<T> all(Component root, Class<T> type) {
    List<T> found = new ArrayList<>(type.isInstance(root) ? List.of(type.cast(root)) : List.of());
    if (root instanceof Container) {
      for (Component child : ((Container) root).getComponents()) {
        found.addAll(all(child, type));
      }
    }
    return found;
  }

  @SuppressWarnings("unchecked")
  static <T> T field(Object owner, String name) throws Exception {
    return (T) FieldUtils.readField(owner, name, true);
  }

  static void set(Object owner, String name, Object value) throws Exception {
    FieldUtils.writeField(owner, name, value, true);
  }

  static void onScreen(Action action) throws Exception {
    FutureTask<Void> task = task(action);
    SwingUtilities.invokeLater(task);
    task.get();
  }

  private static FutureTask<Void> task(Action action) {
    return new FutureTask<>(() -> {
      action.run();
      return null;
    });
  }

  /** Does something that opens a message, presses one of its buttons, and returns its text. */
  static String answer(Action cause, String button) throws Exception {
    FutureTask<Void> task = task(cause);
    new Thread(task).start();
    JOptionPane message = waitFor(() -> inAnyWindow(JOptionPane.class));
    String text = all(message, JTextArea.class).get(0).getText();
    click(message, button);
    task.get();
    return text.replaceAll("\\s+", " ");
  }

  /** The Python that this JVM is about to start with this module. Windows shows only a child's program. */
  static ProcessHandle python(String module) throws Exception {
    return waitFor(() -> ProcessHandle.current().children()
        .filter(child -> child.info().command().orElse("").contains("python") && child.info().commandLine().orElse(module).contains(module))
        .findAny().orElse(null));
  }

  static <T> T waitFor(Callable<T> found) throws Exception {
    for (int tries = 0; tries < 900; tries++) {
      T result = found.call();
      if (result != null) {
        return result;
      }
      Thread.sleep(100);
    }
    throw new IllegalStateException("waited in vain");
  }
}
