package lcosmeka.gui;

import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Dimension;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.ListSelectionModel;
import lcosmeka.bridge.Message;
import org.jfree.chart.ChartFactory;
import org.jfree.chart.ChartPanel;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryLabelPositions;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.data.category.DefaultCategoryDataset;

/** A comparison's scores, its verdict, and each label's F1. */
final class ComparisonView extends JPanel {
  private static final long serialVersionUID = 1L;
  private static final int MOST_LABELS_DRAWN = 15;

  /** Okabe and Ito's, which people with any colour vision tell apart. */
  private static final int[] COLOURS = {0x999999, 0x009E73, 0x0072B2, 0xE69F00};

  private final TextTable scores = new TextTable();
  private final JTextArea verdict = Dialogs.text();
  private final ChartPanel chart = new ChartPanel(null);

  ComparisonView() {
    super(new BorderLayout(0, 6));
    scores.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    int height = Comparison.WAYS.size() * scores.getRowHeight();
    scores.setPreferredScrollableViewportSize(new Dimension(0, height));
    // Otherwise it draws at another size, and stretches the letters.
    chart.setMinimumDrawWidth(0);
    chart.setMinimumDrawHeight(0);
    chart.setMaximumDrawWidth(Integer.MAX_VALUE);
    chart.setMaximumDrawHeight(Integer.MAX_VALUE);
    JPanel top = new JPanel(new BorderLayout(0, 6));
    top.add(new JScrollPane(scores), BorderLayout.NORTH);
    top.add(verdict, BorderLayout.CENTER);
    add(top, BorderLayout.NORTH);
    add(chart, BorderLayout.CENTER);
    clear();
  }

  void clear() {
    scores.show(new String[] {"Trained"}, new Object[0][]);
    verdict.setText(
        "Compare tries the classifier of the Classify tab in four ways, on the same five folds."
            + " Only training rows are resampled.");
    chart.setChart(null);
  }

  void show(Message results) {
    String[] metrics = results.texts("metrics");
    double[][] means = results.doubleRows("means", metrics.length);
    Object[][] rows = new Object[means.length][1 + metrics.length];
    for (int way = 0; way < means.length; way++) {
      rows[way][0] = Comparison.WAYS.get(way);
      for (int m = 0; m < metrics.length; m++) {
        rows[way][1 + m] = String.format(Locale.ROOT, "%.3f", means[way][m]);
      }
    }
    String[] titles = new String[1 + metrics.length];
    Arrays.setAll(titles, m -> m == 0 ? "Trained" : metrics[m - 1]);
    scores.show(titles, rows);
    int best = results.ints("best")[0];
    scores.setRowSelectionInterval(best, best);
    verdict.setText(String.join(" ", results.texts("verdict")));
    chart.setChart(byLabel(results));
  }

  /** The place among {@link Comparison#WAYS} of the selected row, or -1. */
  int chosenWay() {
    return scores.getSelectedRow();
  }

  private static JFreeChart byLabel(Message results) {
    String[] labels = results.texts("labels");
    int[] counts = results.ints("label_rows");
    double[][] f1 = results.doubleRows("label_f1", labels.length);
    DefaultCategoryDataset bars = new DefaultCategoryDataset();
    IntStream.range(0, labels.length)
        .boxed()
        .sorted(Comparator.comparingInt(j -> counts[j]))
        .limit(MOST_LABELS_DRAWN)
        .forEach(
            j -> {
              for (int way = 0; way < f1.length; way++) {
                bars.addValue(f1[way][j], Comparison.WAYS.get(way), labels[j]);
              }
            });
    String which =
        labels.length > MOST_LABELS_DRAWN
            ? "The " + MOST_LABELS_DRAWN + " rarest labels"
            : "The labels, rarest first";
    JFreeChart drawn =
        ChartFactory.createBarChart(
            null, which, "F1", bars, PlotOrientation.VERTICAL, true, true, false);
    style(drawn.getCategoryPlot());
    return drawn;
  }

  private static void style(CategoryPlot plot) {
    plot.setBackgroundPaint(Color.WHITE);
    plot.setRangeGridlinePaint(Color.LIGHT_GRAY);
    plot.getRangeAxis().setRange(0, 1);
    plot.getDomainAxis()
        .setCategoryLabelPositions(CategoryLabelPositions.createUpRotationLabelPositions(0.5));
    BarRenderer bars = (BarRenderer) plot.getRenderer();
    bars.setBarPainter(new StandardBarPainter());
    bars.setShadowVisible(false);
    bars.setItemMargin(0);
    for (int way = 0; way < COLOURS.length; way++) {
      bars.setSeriesPaint(way, new Color(COLOURS[way]));
    }
  }
}
