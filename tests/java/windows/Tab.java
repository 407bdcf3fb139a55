import java.io.File;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JProgressBar;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import lcosmeka.gui.SetupPanel;
import meka.gui.explorer.AbstractExplorerTab;
import weka.core.SerializationHelper;

/** The Rare labels tab and the set-up. Arguments: what to do, a file, a folder for what is saved. */
public class Tab extends Scores {
  static AbstractExplorerTab tab;

  public static void main(String[] args) {
    exitAfter(() -> {
      switch (args[0]) {
        case "compare": compare(args[1], new File(args[2]), args.length > 3 ? args[3] : BR); break;
        default: setUp(args[1], new File(args[2]));
      }
    });
  }

  static void showTab() throws Exception {
    tab = waitFor(() -> all(explorer, AbstractExplorerTab.class).stream().filter(t -> t.getTitle().equals("Rare labels")).findAny().orElse(null));
    onScreen(() -> SwingUtilities.getWindowAncestor(tab).setBounds(0, 0, 1100, 700));
    show(tab);
  }

  static void compare(String file, File folder, String classifier) throws Exception {
    open(file);
    choose(classifier);
    showTab();
    click(tab, "Compare");
    ProcessHandle worker = python("comparison_worker");
    click(tab, "Stop");
    waitFor(() -> worker.isAlive() ? null : true);
    say("after Stop", status("Stopped"));

    onScreen(() -> all(tab, JComboBox.class).get(0).setSelectedItem("lcos"));
    click(tab, "Count");
    JTable counts = all(tab, JTable.class).get(0);
    waitFor(() -> counts.getColumnCount() == 4 ? true : null);
    print(counts);

    click(tab, "Compare");
    JProgressBar progress = all(tab, JProgressBar.class).get(0);
    say("progress", waitFor(() -> progress.getValue() > 0 ? progress.getValue() + " of " + progress.getMaximum() : null));
    status("Compared");
    print(all(tab, JTable.class).get(1));
    say("verdict", all(tab, JTextArea.class).get(0).getText());
    photograph(tab, new File(folder, "tab.png"));

    onScreen(() -> all(tab, JTable.class).get(1).setRowSelectionInterval(3, 3));
    for (String[] saving : new String[][] {{"Save report...", "report.html"}, {"Save model...", "taught.model"}}) {
      File saved = new File(folder, saving[1]);
      new Thread(() -> pick(saved.getPath())).start();
      click(tab, saving[0]);
      status("Saved " + saved);
    }
    say("model", SerializationHelper.readAll(new File(folder, "taught.model").getPath())[0].getClass().getSimpleName());
  }

  static void setUp(String file, File folder) throws Exception {
    open(file);
    showTab();
    click(tab, "Set up Python...");
    SetupPanel panel = waitFor(() -> inAnyWindow(SetupPanel.class));
    JTextArea said = all(panel, JTextArea.class).get(0);
    say("first", waitFor(() -> said.getText().isBlank() ? null : said.getText()));
    photograph(panel, new File(folder, "setup.png"));
    if (!said.getText().startsWith("Ready")) {
      click(panel, "Install");
      say("then", waitFor(() -> said.getText().startsWith("Ready") ? said.getText() : null));
      say("log", all(panel, JTextArea.class).get(1).getText().replace('\n', ' '));
      photograph(panel, new File(folder, "installed.png"));
    }
  }

  static String status(String start) throws Exception {
    return waitFor(() -> all(tab, JLabel.class).stream().map(JLabel::getText).filter(text -> text != null && text.startsWith(start)).findAny().orElse(null));
  }

  static void print(JTable table) {
    for (int row = 0; row < table.getRowCount(); row++) {
      List<String> cells = new ArrayList<>();
      for (int column = 1; column < table.getColumnCount(); column++) {
        cells.add(table.getValueAt(row, column).toString());
      }
      say(table.getValueAt(row, 0).toString(), String.join(" ", cells));
    }
  }
}
