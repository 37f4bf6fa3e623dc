package io.promptrank.http;

import static java.util.Objects.requireNonNull;

import io.promptrank.lab.heatmap.HeatMap;
import io.promptrank.lab.heatmap.Page;
import io.promptrank.record.Outcome;
import io.promptrank.record.Replies;
import io.promptrank.record.Reply;
import io.promptrank.record.input.Faults;
import io.promptrank.record.json.Json;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** One accepted request, from its body to its response. */
record Exchange(
    Replies replies,
    Scheduler scheduler,
    RequestMeters meters,
    View view,
    Response response,
    Callback done) {
  private static final int MAX_BATCH = 1000;
  private static final String FIRST_ID = "0";

  /** What the client gets of a document. */
  enum View {
    EVENT,
    HEAT_MAP
  }

  /** Parses, extracts and writes on a worker. What is thrown there fails the result. */
  CompletableFuture<?> answer(BodyType type, byte[] body) {
    Client client = new Client(response.getRequest(), System.nanoTime());
    return type.kind() == BodyType.Kind.BYTES
        ? scheduler.submitAside(
            () -> {
              client.requirePresent();
              return send(replies.toBytes(body, FIRST_ID));
            })
        : scheduler.submit(
            body.length,
            body.length,
            () -> {
              client.requirePresent();
              String text = type.text(body);
              return type.isArray(text)
                  ? sendAll(elements(text), body.length)
                  : send(type.reply(replies, text, FIRST_ID));
            });
  }

  private boolean send(Reply reply) {
    meters.count(reply);
    if (reply instanceof Reply.Refusal bad) {
      throw new Problem(400, bad.error(), bad.message());
    }
    Outcome.Extracted outcome = ((Reply.Answer) reply).outcome();
    (view == View.EVENT ? new Payload(Payload.JSON, Json.bytes(reply.json())) : heatMap(outcome))
        .send(response, done);
    return true;
  }

  private static Payload heatMap(Outcome.Extracted outcome) {
    StringBuilder html = new StringBuilder();
    Page page = new Page(html::append);
    page.begin(outcome.event().extractor());
    page.add(new HeatMap(outcome.event(), requireNonNull(outcome.analysis()), List.of()));
    page.end();
    return Payload.of(Payload.HTML, html.toString());
  }

  private List<String> elements(String array) {
    if (view == View.HEAT_MAP) {
      throw Faults.malformed("an array, but a heat map shows one document.");
    }
    List<String> elements = Json.elements(array, MAX_BATCH + 1);
    if (elements.size() > MAX_BATCH) {
      throw new Problem(
          413,
          "too_large",
          "The array has more documents than the limit of "
              + MAX_BATCH
              + ". Send them in several requests.");
    }
    return elements;
  }

  private boolean sendAll(List<String> documents, int bytes) {

    if (documents.isEmpty()) {
      Payload.of(Payload.JSON, "[]").send(response, done);
    } else {
      new BatchResponse(
              scheduler,
              documents.size(),
              bytes,
              i -> documents.get(i).length(),
              i -> element(documents.get(i), String.valueOf(i)),
              response,
              done)
          .iterate();
    }
    return true;
  }

  /** The status has been sent, so any failure must be this document's own. */
  private byte[] element(String json, String id) {
    Reply reply;
    try {
      reply = replies.toJson(json, id);
    } catch (RuntimeException | Error e) {
      reply = Problem.of(e).refusal(id);
    }
    meters.count(reply);
    return Json.bytes(reply.json());
  }
}
