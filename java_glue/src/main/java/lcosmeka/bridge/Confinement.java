package lcosmeka.bridge;

/**
 * Marks the threads that open a model or predict with one, and those that they start. There Java
 * reads only the classes that learners need, and Python trains nothing, so that no part of a file
 * can run what it names. Other threads of the JVM are as free as they were.
 */
public final class Confinement {
  private static final ThreadLocal<Boolean> CONFINED = new InheritableThreadLocal<>();

  private Confinement() {}

  /** For the rest of the thread's life. */
  public static void confineThisThread() {
    CONFINED.set(true);
  }

  public static boolean holdsHere() {
    return CONFINED.get() != null;
  }
}
