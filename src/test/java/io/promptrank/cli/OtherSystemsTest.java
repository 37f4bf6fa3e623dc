package io.promptrank.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.document.Document;
import io.promptrank.document.Keyphrase;
import io.promptrank.document.Markup;
import io.promptrank.record.Decoded;
import io.promptrank.record.Records;
import io.promptrank.record.event.Event;
import io.promptrank.record.file.DocumentReader;
import io.promptrank.record.file.FileEntry;
import io.promptrank.record.input.InputSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files in the shapes that other systems write. Their contents are invented. */
class OtherSystemsTest {
  private static final String JIRA =
      "--id-field=Issue key,--title-field=Summary,--text-field=Description,--text-field=Comment";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          double-encoded.value         | t-1=pressure valve                  | --top-k=10
          connect-string-payload.jsonl | t-1=pressure valve,t-2=skylight     | --top-k=10
          kcat-J.jsonl                 | t-1=pressure valve,t-2=skylight     | --id-field=payload.id,--title-field=payload.title,--text-field=payload.text
          kcat-J.jsonl                 | t-1=pressure valve,t-2=skylight     | --top-k=10
          debezium-mongo.jsonl         | 69a56328c4e1b27d90f3a511=pressure valve | --id-field=_id.$oid
          maxwell.jsonl                | 7=pressure valve,7=expansion tank   | --top-k=10
          maxwell.jsonl                | 7=pressure valve,7=expansion tank   | --text-field=data.text
          canal.jsonl                  | 7=pressure valve,8=skylight         | --top-k=10
          canal.jsonl                  | 7=pressure valve,8=skylight         | --text-field=data.0.text
          nan.jsonl                    | r-1=water filter,r-2=burr grinder   | --carry=rating
          nan.jsonl                    | r-1=water filter,r-2=burr grinder   | --emit=enriched
          cloudevents.jsonl            | t-1=pressure valve,t-2=skylight     | --top-k=10
          cloudevents.jsonl            | t-1=pressure valve,t-2=skylight     | --id-field=data.id,--title-field=data.title,--text-field=data.text
          """)
  void eachDocumentGetsItsEvent(String file, String expected, String options) {
    List<Event> events = extract(file, options);
    List<String> wanted = List.of(expected.split(","));

    assertThat(events).hasSameSizeAs(wanted);
    for (int i = 0; i < wanted.size(); i++) {
      String id = events.get(i).id();
      assertThat(keys(events.get(i)).stream().map(key -> id + "=" + key))
          .contains(wanted.get(i))
          .noneMatch(phrase -> phrase.matches("(?i).*(title|text|nA plumber).*"));
    }
  }

  @Test
  void aPathLeadsIntoALogLinesJson() {
    List<Event> events =
        extract("fluent-bit.jsonl", "--text-field=log.msg,--carry=kubernetes.pod_name");

    assertThat(events)
        .extracting(event -> event.metadata().get("kubernetes.pod_name").asText())
        .containsExactly("billing-6d9f7c-x2k4q", "billing-6d9f7c-x2k4q");
    assertThat(keys(events.get(0))).contains("payment gateway", "retry budget");
    assertThat(keys(events.get(1))).contains("connection pool");
  }

  @Test
  void everyCommentOfAJiraIssueIsRead() {
    List<Event> events = extract("jira.csv", JIRA);

    assertThat(events).extracting(Event::id).containsExactly("OPS-101", "OPS-102");
    assertThat(keys(events.get(0)))
        .contains("database index", "connection pool", "read replica")
        .first()
        .isNotEqualTo("rowCount");
    assertThat(keys(events.get(1))).contains("mail queue");
  }

  @ParameterizedTest
  @CsvSource({
    "double-encoded.value, id, text",
    "connect-string-payload.jsonl, id, text",
    "kcat-J.jsonl, payload.id, payload.text",
    "fluent-bit.jsonl, id, log.msg",
    "debezium-mongo.jsonl, _id.$oid, text",
    "maxwell.jsonl, id, data.text",
    "canal.jsonl, id, text",
    "canal.jsonl, id, data.0.text",
    "nan.jsonl, id, text",
    "jira.csv, Issue key, Comment",
    "cloudevents.jsonl, id, text"
  })
  void whatIsPublishedReadsAsTheSameDocuments(String file, String id, String text)
      throws IOException {
    InputSettings settings = Records.fields(id, text);
    List<Document> inFile = new ArrayList<>();
    List<Document> onTopic = new ArrayList<>();
    try (var reader =
        new DocumentReader(
            List.of(path(file)), InputStream.nullInputStream(), settings, Markup.AUTO)) {
      for (FileEntry entry = reader.next(); entry != null; entry = reader.next()) {
        if (entry.content() instanceof Decoded read) {
          inFile.add(read.document());
          Records.content(settings, reader.recordValue(read))
              .parts()
              .forEach(part -> onTopic.add(((Decoded) part).document()));
        }
      }
    }

    assertThat(onTopic).isNotEmpty().isEqualTo(inFile);
  }

  private static List<Event> extract(String file, String options) {
    String args = "extract,--model=none,--output-format=json," + options + "," + path(file);
    Run run = Run.of(args.split(","));

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out()).doesNotContain("NaN", "Infinity");
    return run.out().lines().map(line -> Records.event(line.getBytes(UTF_8))).toList();
  }

  private static Path path(String file) {
    return Path.of("src/test/resources/records", file);
  }

  private static List<String> keys(Event event) {
    return event.keyphrases().stream().map(Keyphrase::key).toList();
  }
}
