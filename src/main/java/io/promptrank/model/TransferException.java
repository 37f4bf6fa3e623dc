package io.promptrank.model;

import java.io.IOException;
import java.net.UnknownHostException;

/** A fault between here and the hub, which another attempt may not meet. */
final class TransferException extends IOException {
  TransferException(String reason) {
    super(reason);
  }

  TransferException(IOException cause) {
    super(reason(cause), cause);
  }

  private static String reason(IOException cause) {
    if (cause instanceof UnknownHostException) {
      return "unknown host " + cause.getMessage();
    }
    return cause.getMessage() == null ? cause.toString() : cause.getMessage();
  }
}
