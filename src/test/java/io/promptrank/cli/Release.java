package io.promptrank.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.promptrank.TestModels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What the first release gave and stored. The folder's README says how each file was made. */
final class Release {
  /** Chooses the ranking that was the release's default, which its events call default-1. */
  static final String RANKING = "--ranking=default-1";

  static final String SMALL = "--model=" + TestModels.SMALL;
  static final String NO_MODEL = "--model=none";

  private Release() {}

  static String path(String name) {
    return "src/test/resources/release/" + name;
  }

  static String text(String name) throws IOException {
    return Files.readString(Path.of(path(name)));
  }

  /**
   * Today's events for one of the files, less the fields that came later. The release's were made
   * on a CPU.
   */
  static String extract(String name, String... options) {
    Stream<String> command =
        Stream.of("extract", "--output-format=json", "--device=cpu", path(name));
    return withoutLaterFields(
        output(Stream.concat(command, Stream.of(options)).toArray(String[]::new)));
  }

  static String withoutLaterFields(String events) {
    return events
        .replace("\"concepts\":[],", "")
        .replaceAll("\"group\":\"[^\"]*\",\"kind\":\"\\w+\",\"aliases\":\\[[^]]*],", "");
  }

  /** What a command prints, which must succeed. */
  static String output(String... args) {
    Run run = Run.of(args);
    assertThat(run.status()).as(run.err()).isZero();
    return run.out();
  }

  static List<JsonNode> parse(String values) throws IOException {
    return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(values).readAll();
  }
}
