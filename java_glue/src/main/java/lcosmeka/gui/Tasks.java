package lcosmeka.gui;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import javax.swing.SwingUtilities;
import javax.swing.Timer;

/** Runs one long task at a time, with its progress, a Stop button, and how it ended. */
final class Tasks extends JPanel {
  private static final long serialVersionUID = 1L;
  private static final int MILLISECONDS_BETWEEN_LOOKS = 300;

  private final JLabel status = new JLabel();
  private final JProgressBar progress = new JProgressBar();
  private final JButton stop = new JButton("Stop");
  private final transient Runnable onChange;
  private transient Thread running;
  private transient Timer looking;

  /** {@code onChange} hears when a task starts or ends. */
  Tasks(Runnable onChange) {
    super(new BorderLayout(6, 0));
    this.onChange = onChange;
    status.putClientProperty("html.disable", true);
    status.setPreferredSize(new Dimension(0, 0)); // A long text must not widen the window.
    stop.setEnabled(false);
    stop.addActionListener(event -> stop());
    add(progress, BorderLayout.WEST);
    add(status, BorderLayout.CENTER);
    add(stop, BorderLayout.EAST);
  }

  boolean isRunning() {
    return running != null;
  }

  /**
   * {@code then} gets the result on Swing's thread, and returns nothing if the task was stopped.
   */
  <T> void start(String doing, Callable<T> work, Consumer<T> then) {
    status.setText(doing);
    progress.setIndeterminate(true);
    stop.setEnabled(true);
    running = new Thread(() -> run(work, then), "lcos-meka task");
    running.setDaemon(true);
    running.start();
    onChange.run();
  }

  /** Shows how many of the running task's steps are done. */
  void count(IntSupplier done, int steps) {
    progress.setMaximum(steps);
    looking =
        new Timer(
            MILLISECONDS_BETWEEN_LOOKS,
            event -> {
              progress.setValue(done.getAsInt());
              progress.setIndeterminate(progress.getValue() == 0);
            });
    looking.start();
  }

  void say(String text) {
    status.setText(text);
  }

  private <T> void run(Callable<T> work, Consumer<T> then) {
    Thread own = Thread.currentThread();
    Runnable ending;
    try {
      T result = work.call();
      ending = () -> then.accept(result);
    } catch (Exception | OutOfMemoryError e) {
      ending = () -> fail(e);
    }
    Runnable last = ending;
    SwingUtilities.invokeLater(
        () -> {
          if (running == own) {
            end("");
            last.run();
            onChange.run();
          }
        });
  }

  private void fail(Throwable error) {
    say("Failed.");
    Dialogs.refuse(
        this, "Failed", error.getMessage() == null ? error.toString() : error.getMessage());
  }

  /** A Java learner may not hear the interrupt. What it then gives is not used. */
  void stop() {
    if (running != null) {
      running.interrupt();
      end("Stopped.");
      onChange.run();
    }
  }

  private void end(String said) {
    running = null;
    if (looking != null) {
      looking.stop();
    }
    progress.setIndeterminate(false);
    progress.setValue(0);
    stop.setEnabled(false);
    say(said);
  }
}
