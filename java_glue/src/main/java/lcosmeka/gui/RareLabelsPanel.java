package lcosmeka.gui;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.FlowLayout;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import lcosmeka.data.Leaks;
import lcosmeka.data.Models;
import lcosmeka.data.WholeFiles;
import lcosmeka.meka.Requests;
import weka.core.Instances;
import weka.core.Utils;
import weka.filters.supervised.instance.MultiLabelResample;

/** The Rare labels tab: the labels' counts, and what helps the chosen classifier on them. */
public final class RareLabelsPanel extends JPanel {
  private static final long serialVersionUID = 1L;
  private static final int WIDTH_OF_THE_COUNTS = 330;

  private final transient ExplorerGuard guard;
  private final TextTable counts = new TextTable();
  private final JComboBox<String> samplers = new JComboBox<>(SamplerList.NAMES.split(", "));
  private final JButton count = button("Count", this::count);
  private final JButton compare = button("Compare", this::compare);
  private final JButton saveModel = button("Save model...", this::saveModel);
  private final JButton saveReport = button("Save report...", this::saveReport);
  private final ComparisonView view = new ComparisonView();
  private final Tasks tasks = new Tasks(this::enableButtons);
  private Instances data;
  private transient Comparison comparison;

  public RareLabelsPanel(ExplorerGuard guard) {
    super(new BorderLayout(6, 6));
    this.guard = guard;
    samplers.setEditable(true);
    samplers.setPreferredSize(new Dimension(150, samplers.getPreferredSize().height));
    count.setToolTipText("Count each label's rows after this sampler. The data stays as it is.");
    saveModel.setToolTipText("Train the selected way on all rows, and save it as a MEKA model.");
    JButton setUp = button("Set up Python...", () -> SetupPanel.open(this));
    JPanel left = part("Labels", new JScrollPane(counts), new JLabel("Sampler"), samplers, count);
    left.setPreferredSize(new Dimension(WIDTH_OF_THE_COUNTS, 0));
    add(left, BorderLayout.WEST);
    add(part("What helps", view, compare, saveModel, saveReport, setUp), BorderLayout.CENTER);
    add(tasks, BorderLayout.SOUTH);
    setBorder(BorderFactory.createEmptyBorder(4, 4, 4, 4));
    enableButtons();
  }

  private static JButton button(String text, Runnable action) {
    JButton button = new JButton(text);
    button.addActionListener(event -> action.run());
    return button;
  }

  private static JPanel part(String title, Component body, Component... controls) {
    JPanel row = new JPanel(new FlowLayout(FlowLayout.LEFT));
    Arrays.stream(controls).forEach(row::add);
    JPanel part = new JPanel(new BorderLayout());
    part.setBorder(BorderFactory.createTitledBorder(title));
    part.add(row, BorderLayout.NORTH);
    part.add(body, BorderLayout.CENTER);
    return part;
  }

  /** Rows that were resampled in this window are shown and compared as they were before. */
  public void show(Instances rows) {
    Resampling resampling = guard.resamplingOf(rows);
    tasks.stop();
    data = resampling == null ? rows : resampling.original;
    comparison = null;
    view.clear();
    showCounts(resampling == null ? null : rows, "Now");
    enableButtons();
  }

  private void enableButtons() {
    boolean isReady = data != null && data.classIndex() > 0 && !tasks.isRunning();
    count.setEnabled(isReady);
    compare.setEnabled(isReady);
    saveModel.setEnabled(isReady && comparison != null);
    saveReport.setEnabled(isReady && comparison != null);
  }

  private void showCounts(Instances after, String title) {
    int labels = Math.max(data.classIndex(), 0);
    boolean hasAfter = after != null && after.classIndex() == labels;
    Object[][] rows = new Object[labels + 1][];
    for (int j = 0; j < labels; j++) {
      String name = data.attribute(j).name();
      rows[j] = line(name, rowsWith(data, j), hasAfter ? rowsWith(after, j) : 0);
    }
    rows[labels] = line("All rows", data.size(), hasAfter ? after.size() : 0);
    counts.show(
        Arrays.copyOf(new String[] {"Label", "Rows", "Share", title}, hasAfter ? 4 : 3), rows);
  }

  private Object[] line(String name, long before, long after) {
    String share = String.format(Locale.ROOT, "%.1f%%", 100.0 * before / Math.max(data.size(), 1));
    return new Object[] {name, before, share, after};
  }

  private static long rowsWith(Instances rows, int label) {
    return rows.stream().filter(row -> row.value(label) == 1).count();
  }

  private void count() {
    MultiLabelResample filter = new MultiLabelResample();
    filter.setSampler(samplers.getSelectedItem().toString());
    Instances rows = data;
    tasks.start(
        "Resampling a copy...",
        () -> filter.resample(rows, Requests.flatLabels(rows)),
        resampled -> showCounts(resampled, "After"));
  }

  private void compare() {
    if (Leaks.isResampled(data)) {
      Dialogs.refuse(
          this, Leaks.TITLE, Leaks.OF_SPLITTING, "Open the file that they were made from.");
      return;
    }
    String name = Utils.toCommandLine(Comparison.bare(guard.classify().getClassifier()));
    String shortName = name.replaceAll("(meka|weka)\\.(\\w+\\.)+", "");
    Comparison begun;
    try {
      begun = new Comparison(guard.classify().getClassifier(), data);
    } catch (Exception e) {
      Dialogs.refuse(this, "Failed", e.toString());
      return;
    }
    tasks.start(
        "Comparing " + shortName + "...",
        () -> {
          begun.run();
          return begun;
        },
        ended -> {
          comparison = ended;
          view.show(ended.results);
          tasks.say("Compared " + shortName + ".");
        });
    tasks.count(begun::fitsDone, Comparison.FITS);
  }

  private void saveModel() {
    Comparison ended = comparison;
    int way = Math.max(view.chosenWay(), 0);
    File file = chosenFile("rare-labels.model");
    if (file != null) {
      tasks.start(
          "Training on all rows, " + Comparison.WAYS.get(way) + "...",
          () ->
              Models.serialiseAll(
                  new Object[] {ended.trained(way), ended.data.stringFreeStructure()}),
          content -> write(content, file));
    }
  }

  private void saveReport() {
    File file = chosenFile("report.html");
    if (file != null) {
      write(comparison.results.bytes("report"), file);
    }
  }

  private void write(byte[] content, File file) {
    try {
      WholeFiles.write(file.toPath(), content);
      tasks.say("Saved " + file + ".");
    } catch (IOException e) {
      Dialogs.refuse(
          this, "Not saved", file + " cannot be written: " + e + ". Choose another place.");
    }
  }

  /** Null if the user cancels, or will not have a file replaced. */
  private File chosenFile(String name) {
    File opened = guard.explorer().getCurrentFile();
    JFileChooser chooser = new JFileChooser();
    chooser.setSelectedFile(new File(name));
    if (chooser.showSaveDialog(this) != JFileChooser.APPROVE_OPTION) {
      return null;
    }
    File file = chooser.getSelectedFile();
    if (opened != null && file.getAbsoluteFile().equals(opened.getAbsoluteFile())) {
      Dialogs.refuse(this, "Not saved", "That is the data's own file. Choose another name.");
      return null;
    }
    boolean isFree =
        !file.exists() || Dialogs.offer(this, "Replace?", "Replace", file + " exists.");
    return isFree ? file : null;
  }
}
