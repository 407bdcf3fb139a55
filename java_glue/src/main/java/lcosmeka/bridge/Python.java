package lcosmeka.bridge;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Sends a request to Python: to the one that hosts this JVM, or else to a worker process.
 *
 * <p>The state is static because Weka copies filters by serialisation and MEKA by option string,
 * and a field would survive neither.
 */
public final class Python {
  public static final String ENVIRONMENT_VARIABLE = "LCOS_MEKA_PYTHON";
  private static final String RECORDED_INTERPRETER = "lcos-meka-python.txt";
  private static final Map<String, Worker> WORKERS = new ConcurrentHashMap<>();
  private static final Set<String> OF_PREDICTING = Set.of("predict", "encode");
  private static volatile Host host;

  /** What the hosting Python implements. */
  public interface Host {
    byte[] answer(byte[] request);

    String interpreter();
  }

  private Python() {}

  public static void setHost(Host python) {
    host = python;
  }

  public static boolean hostsThisJvm() {
    return host != null;
  }

  /** Starts the worker that a request will need, if it needs one, and returns at once. */
  public static void prepare(String option) {
    if (host == null || !option.isEmpty()) {
      WORKERS.computeIfAbsent(interpreter(option), Worker::new).prepare();
    }
  }

  /** The reply to a request. An empty {@code option} leaves the choice of interpreter open. */
  public static Message ask(String operation, Message request, String option)
      throws ResamplingException, InterruptedException {
    if (Confinement.holdsHere() && !OF_PREDICTING.contains(operation)) {
      throw new SecurityException(
          "The model asks Python to train or resample as it predicts, which could run a class that"
              + " its file names. Use no lazy learner, such as LWL, around a resampling filter.");
    }
    request.put("operation", operation);
    Host inProcess = option.isEmpty() ? host : null;
    String interpreter = inProcess == null ? interpreter(option) : inProcess.interpreter();
    byte[] bytes =
        inProcess == null
            ? WORKERS.computeIfAbsent(interpreter, Worker::new).ask(request.toBytes())
            : inProcess.answer(request.toBytes());
    Message reply;
    try {
      reply = Message.fromBytes(bytes);
    } catch (IllegalArgumentException e) {
      throw new ResamplingException(interpreter, e.getMessage() + " " + Worker.REINSTALL);
    }
    if (reply.has("python_warnings")) {
      for (String warning : reply.texts("python_warnings")) {
        System.err.println("lcos-meka: " + warning);
      }
    }
    if (reply.has("error")) {
      throw new ResamplingException(interpreter, reply.texts("error")[0]);
    }
    return reply;
  }

  /**
   * The reply to a request that names by its digest something that Python may have kept. If Python
   * has forgotten it, or is another process, it is sent again as {@code field}.
   */
  public static Message askKept(
      String operation, Message request, String field, byte[] content, String option)
      throws ResamplingException, InterruptedException {
    Message reply = ask(operation, request, option);
    boolean isForgotten = reply.fieldCount() == 0;
    return isForgotten ? ask(operation, request.put(field, content), option) : reply;
  }

  /**
   * The option, else the environment variable, else the one recorded at installation, else PATH.
   */
  static String interpreter(String option) {
    for (String choice : new String[] {option, System.getenv(ENVIRONMENT_VARIABLE), recorded()}) {
      if (choice != null && !choice.isEmpty()) {
        return choice;
      }
    }
    for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator)) {
      for (String name : new String[] {"python3", "python"}) {
        if (!folder.isEmpty() && new File(folder, name).canExecute()) {
          return new File(folder, name).getPath();
        }
      }
    }
    return "python";
  }

  private static String recorded() {
    try (InputStream in = Python.class.getClassLoader().getResourceAsStream(RECORDED_INTERPRETER)) {
      return in == null ? null : new String(in.readAllBytes(), StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
