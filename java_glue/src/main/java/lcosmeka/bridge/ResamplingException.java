package lcosmeka.bridge;

import weka.core.WekaException;

/** Python could not be reached, or refused the request. */
public final class ResamplingException extends WekaException {
  private static final long serialVersionUID = 1L;

  public ResamplingException(String interpreter, String cause) {
    super("The call to the Python at '" + interpreter + "' failed. " + cause);
  }

  ResamplingException(String message) {
    super(message);
  }
}
