package io.promptrank.model.store;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * A folder whose entries appear whole or not at all. Each is written under a lock as {@code
 * .NAME.part}, flushed, and renamed; so an entry that exists needs neither a lock nor a check.
 */
record Cache(Path root) {

  /** Writes an entry at its temporary path. */
  interface Writer {
    void write(Path part) throws IOException;
  }

  Cache {
    root = root.toAbsolutePath();
  }

  String read(Path entry) throws IOException {
    try {
      return Files.readString(entry);
    } catch (IOException e) {
      throw new ModelUnavailableException(
              "Cannot read %s (%s). Delete it, or choose another --cache-dir.", entry, reason(e))
          .causedBy(e);
    }
  }

  /** Makes a file if it is missing. What a failed writer leaves is there for the next one. */
  Path file(Path target, Writer writer) throws IOException {
    try {
      return entry(target, writer);
    } catch (ModelUnavailableException | InterruptedIOException | ClosedByInterruptException e) {
      throw e;
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** Makes a folder if it is missing. A recipe's own complaints pass through unchanged. */
  Path folder(Path target, ModelFiles.Recipe recipe) throws IOException {
    return entry(
        target,
        part -> {
          writing(part, stale -> FileUtils.deleteDirectory(stale.toFile()));
          writing(part, Files::createDirectory);
          try {
            recipe.writeInto(part);
          } catch (IOException | RuntimeException e) {
            writing(part, stale -> FileUtils.deleteDirectory(stale.toFile()));
            if (e instanceof IOException failure && isFullDisk(failure)) {
              throw unwritable(failure);
            }
            throw e;
          }
        });
  }

  private Path entry(Path target, Writer writer) throws IOException {
    if (Files.exists(target)) {
      return target;
    }
    Path part = target.resolveSibling("." + target.getFileName() + ".part");
    try (CacheLock lock = lock(target)) {
      if (!Files.exists(target)) {
        writer.write(part);
        writing(part, Cache::flushTree);
        writing(part, whole -> Files.move(whole, target, ATOMIC_MOVE));
      }
    }
    return target;
  }

  private CacheLock lock(Path target) throws IOException {
    try {
      Path folder = target.resolveSibling("");
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      return CacheLock.acquire(folder, "." + target.getFileName() + ".lock");
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private void writing(Path path, Writer step) throws IOException {
    try {
      step.write(path);
    } catch (ClosedByInterruptException e) {
      throw e;
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** Without this, a power cut could keep the rename and lose the contents. */
  private static void flushTree(Path top) throws IOException {
    try (Stream<Path> paths = Files.walk(top)) {
      for (Path path : paths.filter(Files::isRegularFile).filter(Files::isWritable).toList()) {
        try (FileChannel channel = FileChannel.open(path, WRITE)) {
          channel.force(true);
        }
      }
    }
  }

  /** Java has no exception type for a full disk. */
  private static boolean isFullDisk(IOException e) {
    return !(e instanceof ModelUnavailableException)
        && reason(e).matches("(?i).*(no space left|quota exceeded|not enough space).*");
  }

  private ModelUnavailableException unwritable(IOException e) {
    return new ModelUnavailableException(
            "Cannot write to the model cache %s (%s). Make room or grant access there, or choose"
                + " another folder with --cache-dir.",
            root, reason(e))
        .causedBy(e);
  }

  private static String reason(IOException e) {
    if (e instanceof AccessDeniedException) {
      return "Permission denied";
    }
    if (e instanceof FileAlreadyExistsException) {
      return e.getMessage() + " is not a folder";
    }
    String reason = e instanceof FileSystemException fault ? fault.getReason() : e.getMessage();
    return reason == null ? e.toString() : reason;
  }
}
