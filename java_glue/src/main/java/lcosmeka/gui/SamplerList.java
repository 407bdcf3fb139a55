package lcosmeka.gui;

import java.awt.Component;
import java.beans.PropertyEditorSupport;
import javax.swing.JComboBox;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;
import javax.swing.text.JTextComponent;

/**
 * The samplers as a list, in which parameters, a chain or a class of one's own can be typed too.
 */
public final class SamplerList extends PropertyEditorSupport {
  public static final String NAMES =
      "lcos, taught, lcos-extended, mlsol, mlsmote, mlros, mlrus, mltl, mlenn, mlul, lpros, lprus,"
          + " remedial, mlonc, lsdmlo, mlbote, mlrknnos, remedial+mlros, remedial+mlenn,"
          + " remedial+mlsmote";

  @Override
  public boolean supportsCustomEditor() {
    return true;
  }

  @Override
  public Component getCustomEditor() {
    JComboBox<String> list = new JComboBox<>(NAMES.split(", "));
    list.setMaximumRowCount(list.getItemCount());
    list.setEditable(true);
    list.setSelectedItem(getValue());
    JTextComponent field = (JTextComponent) list.getEditor().getEditorComponent();
    field.getDocument().addDocumentListener(new Typing(field));
    return list;
  }

  /** Every change counts at once, since OK may be pressed without Enter. */
  private final class Typing implements DocumentListener {
    private final JTextComponent field;

    Typing(JTextComponent field) {
      this.field = field;
    }

    @Override
    public void insertUpdate(DocumentEvent event) {
      changedUpdate(event);
    }

    @Override
    public void removeUpdate(DocumentEvent event) {
      changedUpdate(event);
    }

    @Override
    public void changedUpdate(DocumentEvent event) {
      setValue(field.getText());
    }
  }
}
