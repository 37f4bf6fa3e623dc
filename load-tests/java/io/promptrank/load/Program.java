package io.promptrank.load;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** {@code ./promptrank} in a process of its own, as an operator runs it. */
final class Program implements AutoCloseable {
  private final Process process;
  private final Path log;

  Program(Path root, List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(root.resolve("promptrank").toString()));
    command.addAll(arguments);
    log = Files.createTempFile(root.resolve("target"), arguments.get(0), ".log");
    process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  void requireAlive() {
    if (!process.isAlive()) {
      throw new IllegalStateException("promptrank has stopped. See " + log);
    }
  }

  long peakMegabytes() {
    return peakMegabytes(process.toHandle());
  }

  /** The most that a process has had resident, native memory included. Linux only. */
  static long peakMegabytes(ProcessHandle process) {
    try (Stream<String> lines = Files.lines(Path.of("/proc/" + process.pid() + "/status"))) {
      String peak = lines.filter(line -> line.startsWith("VmHWM")).findFirst().orElseThrow();
      return Long.parseLong(peak.replaceAll("\\D", "")) * 1024 / 1_000_000;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
