package io.promptrank.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.TestModels;
import io.promptrank.extract.Pipeline;
import io.promptrank.record.RecordFormats;
import io.promptrank.record.avro.AvroBytes;
import io.promptrank.record.avro.RegistryStub;
import io.promptrank.record.event.OutputSettings;
import io.promptrank.record.input.InputSettings;
import io.promptrank.record.json.Json;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a request gets. */
@Timeout(60)
class ApiTest {
  private static final String JSON = "application/json";
  private static final String TEXT =
      "The heat pump has a broken compressor. Acme sent a new flow sensor.";
  private static Pipeline pipeline;
  private static TestServer server;

  @BeforeAll
  static void start() throws IOException {
    pipeline = TestModels.pipeline("none", "default");
    server = TestServer.of(pipeline, null, 64);
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
    pipeline.close();
  }

  private static JsonNode ok(CompletableFuture<HttpResponse<String>> sent) {
    assertThat(sent.join().statusCode()).as(sent.join().body()).isEqualTo(200);
    return Json.parse(sent.join().body());
  }

  private static List<String> phrases(JsonNode event) {
    return event.path("keyphrases").findValuesAsText("text");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      application/json                  | {"text": "The heat pump"}               | 4
      Application/JSON; charset=UTF-8   | "The heat pump"                         | 4
      application/cloudevents+json      | {"specversion": "1.0", "id": "e", "source": "/", "type": "t", "data": {"text": "The heat pump"}} | 4
      ''                                | {"text": "The heat pump"}               | 4
      ''                                | [1] The heat pump                       | 8
      application/x-www-form-urlencoded | The heat pump                           | 4
      application/octet-stream          | {"text": "The heat pump"}               | 4
      text/plain                        | {"and": "The heat pump"}                | 13
      text/html                         | <script>pool</script>The heat pump      | 25
      text/markdown                     | ![](pool.png) The heat pump             | 18
      """)
  void theContentTypeSaysHowToReadTheBody(String type, String body, int start) {
    JsonNode event = ok(server.post(type, body));

    assertThat(phrases(event)).containsExactly("heat pump", "pump");
    assertThat(event.at("/keyphrases/0/occurrences/0/start").asInt()).isEqualTo(start);
  }

  @Test
  void aBodyMayHaveACharsetOrAByteOrderMark() {
    String text = "We like the café";
    assertThat(
            List.of(
                server.post("", "text/plain; charset=\"iso-8859-1\"", text.getBytes(ISO_8859_1)),
                server.post("", "text/plain", text.getBytes(UTF_16)),
                server.post(JSON, "\uFEFF{\"text\": \"" + text + "\"}")))
        .allSatisfy(sent -> assertThat(phrases(ok(sent))).containsExactly("café"));
  }

  @Test
  void theQueryHoldsWhereADocumentHasNoOptionOfItsOwn() {
    String batch = "[\"%1$s\", {\"text\": \"%1$s\", \"options\": {\"top_k\": 2}}]".formatted(TEXT);

    JsonNode events =
        ok(
            server.post(
                "?Top-K=1&stop_phrases=heat+pump&stop_phrases=Acme&language=",
                JSON,
                batch.getBytes(UTF_8)));

    assertThat(phrases(events.get(0))).hasSize(1);
    assertThat(phrases(events.get(1)))
        .containsExactlyInAnyOrder("broken compressor", "flow sensor");
    assertThat(ok(server.post("?topk=1", "", TEXT.getBytes(UTF_8))).get("warnings"))
        .hasToString("[\"unknown_option\"]");
  }

  @Test
  void eachElementOfAnArrayHasOneReplyInItsPlace() {
    JsonNode replies =
        ok(
            server.post(
                JSON,
                """
        [{"id": "a", "body": "x"}, "A \\"heat\\" pump]", 12 ,null, {"id": 7, "text": "A valve"}, [[]],
         {"id": "b", "text": "A valve", "options": {"top_k": 0}},-1.5]"""));

    assertThat(replies)
        .map(reply -> reply.get("id").asText() + " " + reply.path("error").asText("event"))
        .containsExactly(
            "a missing_text",
            "1 event",
            "2 malformed",
            "3 missing_text",
            "7 event",
            "5 malformed",
            "b invalid_option",
            "7 malformed");
    assertThat(ok(server.post(JSON, " [] "))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ''                        | application/json         | {"text": "hush         | 400 malformed
      ''                        | application/json         | [{"text": "hush"},     | 400 malformed
      ''                        | application/json         | ["hush"] "hush"        | 400 malformed
      ''                        | application/json         | {"body": "hush"}       | 400 missing_text
      ?top_k=hush               | text/plain               | hush                   | 400 invalid_option
      ?top_k=%FF                | text/plain               | hush                   | 400 invalid_option
      ?min_words=3              | ''                       | {"text": "hush", "options": {"max_words": 2}} | 400 invalid_option
      ''                        | application/pdf          | hush                   | 415 unsupported_format
      ''                        | text/plain; charset=hush | hush                   | 415 unsupported_format
      """)
  void aFaultIsAProblemThatQuotesNothing(String query, String type, String body, String expected) {
    HttpResponse<String> response = server.post(query, type, body.getBytes(UTF_8)).join();

    assertThat(response.statusCode() + " " + Json.parse(response.body()).get("error").asText())
        .isEqualTo(expected);
    assertThat(response.body()).doesNotContain("hush");
  }

  @Test
  void aFileThatIsNoTextIsNamed() {
    assertThat(server.post("", "text/plain", "%PDF-1.7\nâãÏÓ".getBytes(ISO_8859_1)).join().body())
        .contains("a PDF file");
  }

  @Test
  void anArrayHasUpToAThousandDocuments() {
    assertThat(ok(server.post(JSON, "[" + "\"\",".repeat(999) + "\"\"]"))).hasSize(1000);
    assertThat(server.post(JSON, "[" + "\"\",".repeat(1000) + "\"\"]").join().statusCode())
        .isEqualTo(413);
  }

  @Test
  void aTokenGuardsTheApiAndNothingElse() throws IOException {
    try (TestServer guarded = TestServer.of(pipeline, "s3cret", 64)) {
      assertThat(
              Stream.of(
                  "Bearer s3cret",
                  "bearer  s3cret",
                  "Bearer s3cre",
                  "Bearer S3CRET",
                  "Basic s3cret",
                  "s3cret"))
          .map(
              login ->
                  guarded
                      .post("", "", TEXT.getBytes(UTF_8), "Authorization", login)
                      .join()
                      .statusCode())
          .containsExactly(200, 200, 401, 401, 401, 401);
      assertThat(guarded.post("", TEXT).join().headers().firstValue("WWW-Authenticate"))
          .hasValue("Bearer");
      assertThat(
              TestServer.send(
                      guarded
                          .request("/v1/heatmap")
                          .POST(HttpRequest.BodyPublishers.ofString(TEXT)))
                  .join()
                  .statusCode())
          .isEqualTo(401);
      assertThat(
              List.of(
                  "/",
                  "/openapi.json",
                  "/event.schema.json",
                  "/document.schema.json",
                  "/health/live",
                  "/health/ready",
                  "/metrics"))
          .map(guarded::get)
          .allSatisfy(
              page -> {
                assertThat(page.statusCode()).isEqualTo(200);
                assertThat(page.body()).doesNotContain("s3cret");
              });
      assertThat(guarded.metric("http_documents_total{application=\"test\",outcome=\"event\""))
          .isEqualTo(2);
    }
  }

  @Test
  void anotherMethodOrPathIsToldWhatToUse() {
    assertThat(server.get("/v1/extract").headers().firstValue("Allow")).hasValue("POST");
    assertThat(server.get("/extract").statusCode()).isEqualTo(404);
    assertThat(server.get("/extract").body()).contains("POST /v1/extract");
  }

  @Test
  void bytesAreReadThroughTheRegistryAndItsAbsenceIsNoFaultOfTheirs() throws IOException {
    try (RegistryStub registry = new RegistryStub()) {
      int id = registry.add("notes-value", "PROTOBUF", "message N { required string text = 1; }");
      var formats =
          new RecordFormats(
              InputSettings.DEFAULT, registry.frames(), OutputSettings.DEFAULT, null, false);
      try (TestServer own = new TestServer(new ApiSettings(formats, null, 64)).open(pipeline)) {
        byte[] message = AvroBytes.prefixed(id, new byte[] {0, 10, 5, 'A', ' ', 'c', 'a', 'r'});
        registry.failWith = 401;
        assertThat(own.post("", "application/octet-stream", message).join().statusCode())
            .isEqualTo(503);
        registry.failWith = 0;
        assertThat(phrases(ok(own.post("", "application/octet-stream", message))))
            .containsExactly("car");
      }
    }
  }

  @Test
  void numbersAndArraysAreReadAsPeopleTypeThem() {
    assertThat(phrases(ok(server.post("?top_k=02&min_score=.001", "", TEXT.getBytes(UTF_8)))))
        .hasSize(2);
    assertThat(ok(server.post("", "[\"A heat \\\"pump\\\"\",\"A boiler\"]")))
        .map(reply -> reply.get("id").asText())
        .containsExactly("0", "1");
  }

  @Test
  void theLimitOfValuesIsEachDocumentsOwn() {
    String document = "{\"text\": \"A pump\", \"vector\": [" + "0,".repeat(600_000) + "0]}";

    assertThat(
            ok(server.post(JSON, "[" + document + "," + document + "]")).findValuesAsText("text"))
        .containsExactly("pump", "pump");
  }
}
