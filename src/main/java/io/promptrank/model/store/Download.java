package io.promptrank.model.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.promptrank.model.store.Hub.TransferException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import okhttp3.Response;

/** Fetches one file from the hub, going on from whatever an earlier attempt left. */
record Download(Hub hub, HubName model, String file, Optional<Checksum> pinned, Progress progress) {
  private static final int PARTIAL_CONTENT = 206;
  private static final int RANGE_NOT_SATISFIABLE = 416;
  private static final long REPORT_EVERY_BYTES = 1 << 20;

  /** Returns once {@code part} is whole and checked. */
  void into(Path part) throws IOException {
    String wanted = file + " of " + model.repository();
    long size = hub.retrying(wanted, () -> part.toFile().length(), () -> attempt(part));
    progress.report(task(), size, size);
  }

  private String task() {
    return "Downloading " + model.repository() + " " + file;
  }

  private long attempt(Path part) throws IOException {
    long offset = part.toFile().length();
    Optional<Checksum> checksum;
    try (Response response = hub.getFile(model, file, offset)) {
      if (offset > 0 && response.code() == RANGE_NOT_SATISFIABLE) {
        if (pinned.isPresent() && pinned.get().matches(part)) {
          return offset;
        }
        throw startOver(part, "the partial download was too long");
      }
      hub.requireSuccess(response, model, file);
      if (response.code() != PARTIAL_CONTENT) {
        offset = 0;
      } else if (!continuesToTheEnd(response, offset)) {
        throw startOver(part, "it sent the wrong range");
      }
      if (String.valueOf(response.header("Content-Type")).startsWith("text/html")) {
        throw new TransferException("it sent a web page in place of the file");
      }
      checksum = pinned.or(() -> Checksum.declaredIn(response, hub));
      copy(response, part, offset);
    }
    if (checksum.isPresent() && !checksum.get().matches(part)) {
      if (offset > 0) {
        throw startOver(part, "the resumed download had the wrong checksum");
      }
      Files.delete(part);
      throw new ModelUnavailableException(
          "%s of %s does not have the checksum %s, so it was discarded. Try again, and check"
              + " HF_ENDPOINT and any proxy.",
          file, model.repository(), checksum.get().hex());
    }
    return Files.size(part);
  }

  private static boolean continuesToTheEnd(Response response, long offset) {
    String range = String.valueOf(response.header("Content-Range"));
    return range.startsWith("bytes " + offset + "-")
        && (response.body().contentLength() < 0
            || range.endsWith("/" + (offset + response.body().contentLength())));
  }

  private void copy(Response response, Path part, long offset) throws IOException {
    long total =
        response.body().contentLength() < 0 ? -1 : offset + response.body().contentLength();
    long done = offset;
    long nextReport = done;
    try (FileChannel out = FileChannel.open(part, CREATE, WRITE)) {
      out.truncate(offset).position(offset);
      byte[] buffer = new byte[1 << 16];
      Hub.Attempt<Integer> read = () -> response.body().source().read(buffer);
      for (int count = Hub.transfer(read); count >= 0; count = Hub.transfer(read)) {
        if (done >= nextReport) {
          progress.report(task(), done, total);
          nextReport = done + REPORT_EVERY_BYTES;
        }
        ByteBuffer bytes = ByteBuffer.wrap(buffer, 0, count);
        while (bytes.hasRemaining()) {
          done += out.write(bytes);
        }
      }
    }
  }

  private static TransferException startOver(Path part, String reason) throws IOException {
    Files.deleteIfExists(part);
    return new TransferException(reason);
  }
}
