package io.promptrank.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.cli.console.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Map;

/** What one command did, run in this process. */
record Run(int status, String out, String err) {
  static Run of(String... args) {
    return withInput("", args);
  }

  static Run withEnvironment(Map<String, String> environment, String... args) {
    return run("", environment, args);
  }

  static Run withInput(String input, String... args) {
    return run(input, Map.of(), args);
  }

  private static Run run(String input, Map<String, String> environment, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, false);
    int status = Main.run(terminal, environment, args);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
