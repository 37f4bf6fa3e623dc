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

/** A process of ours, with its output in a file under target/. */
final class Program implements AutoCloseable {
  static final Path ROOT = Path.of(System.getProperty("promptrank.root", "."));

  private final Process process;
  private final Path log;

  private Program(String name, List<String> start, List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(start);
    command.addAll(arguments);
    log =
        Files.createTempFile(
            Files.createDirectories(ROOT.resolve("target/logs")), name + "-", ".log");
    process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
  }

  /** {@code ./promptrank}, as an operator runs it. */
  static Program launch(List<String> arguments) throws IOException {
    return new Program(arguments.get(0), List.of(ROOT.resolve("promptrank").toString()), arguments);
  }

  /** A class of this build, in a JVM that starts quickly. */
  static Program java(Class<?> main, List<String> arguments) throws IOException {
    return java(main, 768, arguments);
  }

  static Program java(Class<?> main, int heapMegabytes, List<String> arguments) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return new Program(
        main.getSimpleName(),
        List.of(
            java,
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Xmx" + heapMegabytes + "m",
            "-Djava.io.tmpdir=" + Files.createDirectories(ROOT.resolve("target/tmp")),
            "-cp",
            System.getProperty("java.class.path"),
            main.getName()),
        arguments);
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  boolean isAlive() {
    return process.isAlive();
  }

  void requireAlive() {
    if (!isAlive()) {
      throw new IllegalStateException("A process has stopped. See " + log);
    }
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  @Override
  public String toString() {
    return log.toString();
  }

  /** Such as STOP or CONT. */
  void signal(String name) throws IOException {
    new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().onExit().join();
  }

  /** Sends SIGTERM, and gives the exit status. */
  int terminate() {
    process.destroy();
    return status();
  }

  /** Waits for the exit. */
  int status() {
    return process.onExit().join().exitValue();
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  long megabytes() {
    return megabytes(process.toHandle(), "VmRSS");
  }

  long peakMegabytes() {
    return peakMegabytes(process.toHandle());
  }

  static long peakMegabytes(ProcessHandle process) {
    return megabytes(process, "VmHWM");
  }

  /** Resident, native memory included. Linux only. */
  private static long megabytes(ProcessHandle process, String figure) {
    try (Stream<String> lines = Files.lines(Path.of("/proc/" + process.pid() + "/status"))) {
      String found = lines.filter(line -> line.startsWith(figure)).findFirst().orElseThrow();
      return Long.parseLong(found.replaceAll("\\D", "")) * 1024 / 1_000_000;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    terminate();
  }
}
