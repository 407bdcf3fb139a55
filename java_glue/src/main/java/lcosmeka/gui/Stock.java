package lcosmeka.gui;

import java.awt.event.ActionListener;
import java.util.Arrays;
import java.util.function.Consumer;
import javax.swing.AbstractButton;
import org.apache.commons.lang3.reflect.FieldUtils;

/** Reaches into MEKA 1.9.9's own windows, which have no hook for these things. */
final class Stock {
  private Stock() {}

  @SuppressWarnings("unchecked") // Each caller names a field of the type that it asks for.
  static <T> T field(Object owner, String name) {
    try {
      return (T) FieldUtils.readField(owner, name, true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  static void set(Object owner, String name, Object value) {
    try {
      FieldUtils.writeField(owner, name, value, true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** When the button is pressed, the guard is given what MEKA would have done. */
  static void guard(AbstractButton button, Consumer<Runnable> guard) {
    ActionListener[] mekas = button.getActionListeners();
    Arrays.stream(mekas).forEach(button::removeActionListener);
    button.addActionListener(
        event -> guard.accept(() -> Arrays.stream(mekas).forEach(m -> m.actionPerformed(event))));
  }
}
