package io.promptrank.kafka.broker;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.promptrank.kafka.client.Causes;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.metadata.storage.Formatter;
import org.jspecify.annotations.Nullable;

/** Where the embedded broker keeps its logs. One broker holds it at a time. */
record BrokerFolder(Path root, boolean temporary, FileChannel lock) implements Closeable {

  /** Takes {@code given}, or without one a temporary folder that {@link #close} deletes. */
  static BrokerFolder take(@Nullable Path given) throws IOException {
    Path root = given == null ? Files.createTempDirectory("promptrank-broker-") : given;
    FileChannel lock;
    try {
      lock = FileChannel.open(Files.createDirectories(root).resolve("broker.lock"), CREATE, WRITE);
    } catch (IOException e) {
      throw new IOException(root + " is not a writable folder. Choose another with --data-dir.", e);
    }
    if (!acquire(lock)) {
      lock.close();
      throw new IOException(
          "Another broker is using " + root + ". Stop it, or choose another --data-dir.");
    }
    return new BrokerFolder(root, given == null, lock);
  }

  private static boolean acquire(FileChannel lock) throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  // A folder of its own: Kafka halts on finding one in its log folder that is not a partition.
  Path logs() {
    return root.toAbsolutePath().resolve("kafka");
  }

  /** Formats the folder for a new cluster, unless it holds one already. */
  void format(int nodeId, String controllerListener) throws IOException {
    if (Files.exists(logs().resolve("meta.properties"))) {
      return;
    }
    try {
      new Formatter()
          .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
          .setNodeId(nodeId)
          .setClusterId(Uuid.randomUuid().toString())
          .setControllerListenerName(controllerListener)
          .setMetadataLogDirectory(logs().toString())
          .addDirectory(logs().toString())
          .run();
    } catch (Exception e) {
      throw new IOException("Cannot format " + logs() + ": " + Causes.describe(e), e);
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
    if (temporary) {
      Utils.delete(root.toFile());
    }
  }
}
