package io.promptrank.model.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Excludes other threads and processes. The system releases it when its holder dies. */
record CacheLock(Path file, FileChannel channel) implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(50);

  // Closing any channel to a file drops the whole process's lock on it, so threads queue here.
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  static CacheLock acquire(Path folder, String name) throws IOException {
    Path file = folder.toRealPath().resolve(name);
    while (!OPEN.add(file)) {
      RetryPolicy.sleep(POLL);
    }
    try {
      return new CacheLock(file, lockedChannel(file));
    } catch (IOException | RuntimeException e) {
      OPEN.remove(file);
      throw e;
    }
  }

  private static FileChannel lockedChannel(Path file) throws IOException {
    FileChannel channel = FileChannel.open(file, CREATE, WRITE);
    try {
      // A blocking lock can fail with a false deadlock: the kernel sees processes, not threads.
      while (channel.tryLock() == null) {
        RetryPolicy.sleep(POLL);
      }
      return channel;
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      OPEN.remove(file);
    }
  }
}
