package io.promptrank.cli.options;

import static io.promptrank.cli.options.UsageException.refuseIf;

import io.promptrank.record.RecordFormats;
import io.promptrank.record.avro.EventAvro;
import io.promptrank.record.avro.Framing;
import io.promptrank.record.avro.Registry;
import io.promptrank.record.event.OutputSettings;
import io.promptrank.record.input.InputSettings;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** All the options that say how a service reads and writes its records. */
public final class TopicFormatOptions {
  enum Format {
    JSON,
    AVRO
  }

  enum Key {
    INPUT,
    ID
  }

  @Mixin InputOptions input = new InputOptions();

  @Option(names = "--output-format", paramLabel = "FORMAT", descriptionKey = "topic-format")
  Format format = Format.JSON;

  @Option(names = "--avro-framing", paramLabel = "KIND")
  @Nullable Framing framing;

  @Option(names = "--output-key", paramLabel = "KIND")
  Key key = Key.INPUT;

  @Mixin EventOptions events = new EventOptions();
  @Mixin public SchemaOptions schemas = new SchemaOptions();

  /** It contacts nothing, so events stay in JSON until these are {@link #registered}. */
  RecordFormats formats() throws IOException {
    InputSettings reading = input.ofRecords();
    OutputSettings writing = events.settings();

    refuseIf(
        format == Format.AVRO && writing.enrichField() != null,
        "--emit enriched writes JSON. For more fields in Avro, use --carry");
    refuseIf(format != Format.AVRO && framing != null, "--avro-framing needs --output-format avro");
    refuseIf(
        framing() != Framing.SINGLE_OBJECT && schemas.url == null,
        "That --avro-framing needs --schema-registry");
    return new RecordFormats(
        reading, schemas.frames().reading(reading.fields()), writing, null, key == Key.ID);
  }

  /** For Avro output, this registers the events' schema. */
  public RecordFormats registered(RecordFormats formats, String outputTopic) throws IOException {
    EventAvro avro =
        format == Format.AVRO ? EventAvro.forTopic(outputTopic, framing(), formats.frames()) : null;
    return new RecordFormats(
        formats.input(), formats.frames(), formats.output(), avro, formats.keyedById());
  }

  /** Tests the registry, which must have been given, and says what it found. */
  public String check(RecordFormats formats, String outputTopic) throws IOException {
    Registry registry = formats.frames().registry().orElseThrow();
    registry.requireAnswer();
    if (format != Format.AVRO || framing() == Framing.SINGLE_OBJECT) {
      return "It answers.";
    }
    return registry.hasEventSchema(outputTopic)
        ? "It answers, and has the events' schema."
        : "It answers. The events' schema will be registered, which was not tried.";
  }

  private Framing framing() {
    return framing != null ? framing : schemas.url != null ? Framing.PREFIX : Framing.SINGLE_OBJECT;
  }
}
