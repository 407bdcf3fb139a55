package lcosmeka.gui;

import java.awt.Component;
import javax.swing.JOptionPane;
import javax.swing.JTextArea;
import javax.swing.UIManager;

/** Messages in paragraphs. A text area wraps them, and takes no file's name for HTML. */
final class Dialogs {
  private static final int COLUMNS = 48;

  private Dialogs() {}

  static void refuse(Component parent, String title, String... paragraphs) {
    JOptionPane.showMessageDialog(parent, text(paragraphs), title, JOptionPane.WARNING_MESSAGE);
  }

  static void tell(Component parent, String title, String... paragraphs) {
    JOptionPane.showMessageDialog(parent, text(paragraphs), title, JOptionPane.INFORMATION_MESSAGE);
  }

  /** Returns whether the button with this offer was pressed. */
  static boolean offer(Component parent, String title, String offer, String... paragraphs) {
    String[] buttons = {offer, "Cancel"};
    int pressed =
        JOptionPane.showOptionDialog(
            parent,
            text(paragraphs),
            title,
            JOptionPane.DEFAULT_OPTION,
            JOptionPane.WARNING_MESSAGE,
            null,
            buttons,
            offer);
    return pressed == 0;
  }

  static JTextArea text(String... paragraphs) {
    JTextArea area = new JTextArea(String.join("\n\n", paragraphs), 0, COLUMNS);
    area.setFont(UIManager.getFont("Label.font"));
    area.setBackground(UIManager.getColor("OptionPane.background"));
    area.setOpaque(false);
    area.setEditable(false);
    area.setFocusable(false);
    area.setLineWrap(true);
    area.setWrapStyleWord(true);
    area.setSize(area.getPreferredSize()); // Only with a width does it know its height.
    return area;
  }
}
