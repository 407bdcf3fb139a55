package lcosmeka.bridge;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Sends a request to Python: to the one that hosts this JVM, or else to a worker process.
 *
 * <p>The state is static because Weka copies filters by serialisation and MEKA by option string,
 * and a field would survive neither.
 */
public final class Python {
  public static final String ENVIRONMENT_VARIABLE = "LCOS_MEKA_PYTHON";
  private static final String MODULE = "lcos_meka.bridge.worker";
  private static final String SET_IT_UP =
      "Press \"Set up Python\" on MEKA's Rare labels tab, or choose Tools > Set up lcos-meka in Weka.";
  private static final Map<String, Worker> WORKERS = new ConcurrentHashMap<>();
  private static final Set<String> OF_PREDICTING = Set.of("predict", "encode");
  private static volatile Host host;
  private static volatile String found;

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
      String named = named(option);
      Stream<String> first = named == null ? Interpreters.candidates().stream() : Stream.of(named);
      first.findFirst().ifPresent(interpreter -> worker(interpreter).prepare());
    }
  }

  private static Worker worker(String interpreter) {
    return WORKERS.computeIfAbsent(interpreter, path -> new Worker(path, MODULE));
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
    byte[] bytes = request.toBytes();
    return read(
        inProcess == null ? worker(interpreter).ask(bytes) : inProcess.answer(bytes), interpreter);
  }

  /** The reply of a process that runs this module for this one request. */
  public static Message askApart(String module, Message request)
      throws ResamplingException, InterruptedException {
    String interpreter = interpreter("");
    Worker apart = new Worker(interpreter, module);
    try {
      return read(apart.ask(request.toBytes()), interpreter);
    } finally {
      apart.end();
    }
  }

  private static Message read(byte[] bytes, String interpreter) throws ResamplingException {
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

  /** The interpreter that is used without an option, once it has been seen to work. */
  public static String working() throws ResamplingException, InterruptedException {
    String interpreter = interpreter("");
    worker(interpreter).check();
    return interpreter;
  }

  /** One that the user named is never passed over, even if it does not work. */
  private static String interpreter(String option)
      throws ResamplingException, InterruptedException {
    String named = named(option);
    if (named != null) {
      return named;
    }
    if (found == null) {
      found = firstThatWorks();
    }
    return found;
  }

  private static String named(String option) {
    String named = option.isEmpty() ? System.getenv(ENVIRONMENT_VARIABLE) : option;
    return named == null || named.isEmpty() ? null : named;
  }

  private static String firstThatWorks() throws ResamplingException, InterruptedException {
    StringBuilder tried = new StringBuilder();
    for (String candidate : Interpreters.candidates()) {
      try {
        worker(candidate).check();
        return candidate;
      } catch (ResamplingException e) {
        tried.append('\n').append(e.getMessage().replace(Worker.CHOOSE, "").strip());
      }
    }
    throw new ResamplingException(
        "No Python with lcos-meka was found. " + SET_IT_UP + " Or: " + Worker.CHOOSE + tried);
  }
}
