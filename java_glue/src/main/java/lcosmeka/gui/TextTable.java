package lcosmeka.gui;

import javax.swing.JTable;
import javax.swing.SwingConstants;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.DefaultTableModel;

/** Names on the left and figures on the right. No cell is edited, or taken for HTML. */
final class TextTable extends JTable {
  private static final long serialVersionUID = 1L;
  private static final int NAME_WIDTH = 130;

  void show(String[] titles, Object[][] rows) {
    setModel(new DefaultTableModel(rows, titles));
    for (int j = 0; j < titles.length; j++) {
      DefaultTableCellRenderer cells = new DefaultTableCellRenderer();
      cells.putClientProperty("html.disable", true);
      cells.setHorizontalAlignment(j == 0 ? SwingConstants.LEFT : SwingConstants.RIGHT);
      getColumnModel().getColumn(j).setCellRenderer(cells);
    }
    getColumnModel().getColumn(0).setPreferredWidth(NAME_WIDTH);
  }

  @Override
  public boolean isCellEditable(int row, int column) {
    return false;
  }
}
