package lcosmeka.bridge;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A Python process that answers requests over its standard input and output, one at a time. It ends
 * when its input closes, and so whenever this JVM does.
 */
final class Worker {
  static final String REINSTALL = "Use the jar and the Python package of one lcos-meka release.";
  static final String CHOOSE =
      "Name a Python that has lcos-meka installed with the -python option or "
          + Python.ENVIRONMENT_VARIABLE
          + ".";
  private static final String GREETING = "lcos-meka worker, protocol ";
  private static final int SECONDS_TO_GREET = 20;
  private static final int KEPT_ERROR_CHARACTERS = 1500;

  private final String interpreter;
  private final String module;
  private final ReentrantLock lock = new ReentrantLock(true);
  private Process process;
  private boolean hasGreeted;
  private FutureTask<String> errorOutput;

  Worker(String interpreter, String module) {
    this.interpreter = interpreter;
    this.module = module;
  }

  /** Waits until it has started and greeted. */
  void check() throws ResamplingException, InterruptedException {
    lock.lockInterruptibly();
    boolean isReady = false;
    try {
      start();
      isReady = true;
    } finally {
      if (!isReady) {
        end();
      }
      lock.unlock();
    }
  }

  private void start() throws ResamplingException, InterruptedException {
    if (process == null || hasGreeted && !process.isAlive()) {
      launch();
    }
    if (!hasGreeted) {
      awaitGreeting();
    }
  }

  void end() {
    if (process != null) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      process = null;
    }
  }

  byte[] ask(byte[] request) throws ResamplingException, InterruptedException {
    lock.lockInterruptibly();
    boolean answered = false;
    try {
      start();
      Process running = process;
      byte[] reply = inBackground(() -> exchange(running, request)).get();
      answered = true;
      return reply;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      throw failure("The worker ended in the middle of a call" + lastWords() + " Try again.");
    } finally {
      if (!answered) {
        end();
      }
      lock.unlock();
    }
  }

  /** Starts the process without waiting for it, so that Python imports while Java reads. */
  void prepare() {
    if (lock.tryLock()) {
      try {
        if (process == null) {
          launch();
        }
      } catch (ResamplingException e) {
        process = null; // The first request tries again, and reports it.
      } finally {
        lock.unlock();
      }
    }
  }

  private void launch() throws ResamplingException {
    ProcessBuilder builder = new ProcessBuilder(interpreter, "-m", module);
    builder
        .environment()
        .put("PYTHONSAFEPATH", "1"); // No file in the data's folder hides a library.
    builder.environment().put("PYTHONIOENCODING", "utf-8");
    // A worker that trains Java learners itself can then use this very Java.
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    hasGreeted = false;
    try {
      Process started = builder.start();
      process = started;
      errorOutput = inBackground(() -> endOfErrorOutput(started));
    } catch (IOException e) {
      throw failure("It could not be started: " + e.getMessage() + ". " + CHOOSE);
    }
  }

  private void awaitGreeting() throws ResamplingException, InterruptedException {
    Process started = process;
    try {
      String version =
          inBackground(() -> readVersion(started)).get(SECONDS_TO_GREET, TimeUnit.SECONDS);
      if (!version.equals(String.valueOf(Message.VERSION))) {
        throw failure(
            String.format(
                "It speaks protocol version %s, and this jar version %d. %s",
                version, Message.VERSION, REINSTALL));
      }
      hasGreeted = true;
    } catch (ExecutionException e) {
      throw failure("It could not run lcos_meka" + lastWords() + " " + CHOOSE);
    } catch (TimeoutException e) {
      throw failure("It did not answer within " + SECONDS_TO_GREET + " seconds. " + CHOOSE);
    }
  }

  /** Reads up to the greeting, past anything that the interpreter prints as it starts. */
  private static String readVersion(Process process) throws IOException {
    DataInputStream in = new DataInputStream(process.getInputStream());
    StringBuilder line = new StringBuilder();
    while (true) {
      char next = (char) in.readUnsignedByte();
      if (next != '\n' && line.length() < 10_000) {
        line.append(next);
      } else if (line.indexOf(GREETING) >= 0) {
        return line.substring(line.indexOf(GREETING) + GREETING.length()).strip();
      } else {
        line.setLength(0);
      }
    }
  }

  private static byte[] exchange(Process process, byte[] request) throws IOException {
    DataOutputStream out = new DataOutputStream(process.getOutputStream());
    out.writeLong(Long.reverseBytes(request.length));
    out.write(request);
    out.flush();
    DataInputStream in = new DataInputStream(process.getInputStream());
    byte[] reply = new byte[Message.checkedSize(Long.reverseBytes(in.readLong()))];
    in.readFully(reply);
    return reply;
  }

  /** Keeps reading, since a full pipe would block the worker. */
  private static String endOfErrorOutput(Process process) throws IOException {
    StringBuilder text = new StringBuilder();
    char[] chunk = new char[4096];
    try (Reader in = new InputStreamReader(process.getErrorStream(), StandardCharsets.UTF_8)) {
      for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
        text.append(chunk, 0, count).delete(0, Math.max(0, text.length() - KEPT_ERROR_CHARACTERS));
      }
    }
    return text.toString().strip();
  }

  private String lastWords() throws InterruptedException {
    String status =
        process.waitFor(2, TimeUnit.SECONDS) ? " (exit status " + process.exitValue() + ")" : "";
    try {
      String said = errorOutput.get(2, TimeUnit.SECONDS);
      return status + (said.isEmpty() ? "." : ": " + said + ".");
    } catch (ExecutionException | TimeoutException e) {
      return status + ".";
    }
  }

  /** A read from a pipe cannot be interrupted, but the wait for another thread's read can. */
  private static <T> FutureTask<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task, "lcos-meka worker pipe");
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  private ResamplingException failure(String cause) {
    return new ResamplingException(interpreter, cause);
  }
}
