package io.promptrank.http;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.NanoTime;

/** Reads a request's body as it comes, and holds no thread in between. */
final class Upload implements Runnable {
  /** In each such time a body must end, or grow by so much. */
  private static final long GRACE_SECONDS = 15;

  private static final long LEAST_BYTES = 250_000;

  private final Request request;
  private final Admission.Ticket ticket;
  private final int limit;
  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private final CompletableFuture<byte[]> whole = new CompletableFuture<>();

  private long lastLook = System.nanoTime();
  private long lengthThen;

  private Upload(Request request, Admission.Ticket ticket, int limit) {
    this.request = request;
    this.ticket = ticket;
    this.limit = limit;
  }

  /** It refuses a stated length before it reads. */
  static CompletableFuture<byte[]> read(Request request, Admission.Ticket ticket, int limit) {
    Upload upload = new Upload(request, ticket, limit);
    upload.requireWithinLimit(request.getLength());
    ticket.expect(request.getLength());
    upload.run();
    return upload.whole;
  }

  /**
   * Passes over the rest of a refused body, for a while. Many clients read nothing until they have
   * sent it all, and would see only a broken connection.
   */
  static void discard(Request request, Callback done) {
    // Such a client has waited to be asked for its body.
    boolean over =
        request.getHeaders().contains(HttpHeader.EXPECT)
            && Request.getContentBytesRead(request) == 0;
    while (!over && NanoTime.secondsSince(request.getHeadersNanoTime()) < GRACE_SECONDS) {
      Content.Chunk chunk = request.read();
      if (chunk == null) {
        request.demand(() -> discard(request, done));
        return;
      }
      over = chunk.isLast() || Content.Chunk.isFailure(chunk);
      chunk.release();
    }
    done.succeeded();
  }

  @Override
  public void run() {
    try {
      for (Content.Chunk chunk = request.read(); chunk != null; chunk = request.read()) {
        if (append(chunk)) {
          whole.complete(body.toByteArray());
          return;
        }
      }
      request.demand(this);
    } catch (RuntimeException | IOException e) {
      whole.completeExceptionally(e);
    }
  }

  /** Tells whether it was the last. */
  private boolean append(Content.Chunk chunk) throws IOException {
    try {
      long length = (long) body.size() + chunk.remaining();
      if (length - lengthThen >= LEAST_BYTES) {
        lastLook = System.nanoTime();
        lengthThen = length;
      }
      if (chunk.getFailure() instanceof TimeoutException
          || (!chunk.isLast() && NanoTime.secondsSince(lastLook) >= GRACE_SECONDS)) {
        throw new Problem(408, "timeout", "The body came too slowly.");
      } else if (Content.Chunk.isFailure(chunk)) {
        throw new Problem(400, "malformed", "The body was cut off, or its chunks are broken.");
      }
      requireWithinLimit(length);
      ticket.hold(length);
      BufferUtil.writeTo(chunk.getByteBuffer(), body);
      return chunk.isLast();
    } finally {
      chunk.release();
    }
  }

  private void requireWithinLimit(long length) {
    if (length > limit) {
      throw new Problem(
          413,
          "too_large",
          "The body is over the limit of " + limit + " bytes. Raise it with --max-record-bytes.");
    }
  }
}
