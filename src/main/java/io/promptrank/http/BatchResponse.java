package io.promptrank.http;

import com.google.common.primitives.Bytes;
import io.promptrank.extract.Cores;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.IteratingCallback;

/**
 * Writes a batch's replies in order as they come. Only a few documents are ahead of the client, so
 * other requests get turns, memory stays small, and the work ends when the client has gone.
 */
final class BatchResponse extends IteratingCallback {

  private final Scheduler scheduler;
  private final int size;
  private final int requestBytes;
  private final IntUnaryOperator bytes;
  private final IntFunction<byte[]> reply;
  private final Response response;
  private final Callback done;
  private final Queue<CompletableFuture<byte[]>> ahead = new ConcurrentLinkedQueue<>();
  private int begun;
  private int written;

  /** There is at least one document, and {@code reply} gives each one's JSON without fail. */
  BatchResponse(
      Scheduler scheduler,
      int size,
      int requestBytes,
      IntUnaryOperator bytes,
      IntFunction<byte[]> reply,
      Response response,
      Callback done) {
    this.scheduler = scheduler;
    this.size = size;
    this.requestBytes = requestBytes;
    this.bytes = bytes;
    this.reply = reply;
    this.response = response;
    this.done = done;
    Payload.describe(response, Payload.JSON);
  }

  @Override
  protected Action process() {
    if (written == size) {
      return Action.SUCCEEDED;
    }
    while (begun < Math.min(size, written + 2 * Cores.inFlight(scheduler.cores()))) {
      int index = begun++;
      ahead.add(scheduler.submit(bytes.applyAsInt(index), requestBytes, () -> reply.apply(index)));
    }
    byte[] before = {(byte) (written == 0 ? '[' : ',')};
    boolean last = ++written == size;
    byte[] after = last ? new byte[] {']'} : new byte[0];
    var unused =
        ahead
            .remove()
            .thenAccept(
                json ->
                    response.write(last, ByteBuffer.wrap(Bytes.concat(before, json, after)), this))
            .exceptionally(
                failure -> {
                  failed(failure);
                  return null;
                });
    return Action.SCHEDULED;
  }

  @Override
  protected void onCompleteSuccess() {
    done.succeeded();
  }

  @Override
  protected void onCompleteFailure(Throwable cause) {
    ahead.forEach(job -> job.cancel(false));
    done.failed(cause);
  }
}
