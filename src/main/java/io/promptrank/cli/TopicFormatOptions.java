package io.promptrank.cli;

import io.promptrank.avro.EventAvro;
import io.promptrank.avro.Framing;
import io.promptrank.avro.Registry;
import io.promptrank.codec.InputFormat;
import io.promptrank.codec.InputSettings;
import io.promptrank.codec.OutputSettings;
import io.promptrank.codec.TopicFormats;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** All the options that say how a service reads and writes its records. */
final class TopicFormatOptions {
  enum Format {
    JSON,
    AVRO
  }

  enum Key {
    INPUT,
    ID
  }

  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Mixin InputOptions input = new InputOptions();

  @Option(
      names = "--output-format",
      paramLabel = "FORMAT",
      description = "json or avro. Default: json.")
  Format format = Format.JSON;

  @Option(
      names = "--avro-framing",
      paramLabel = "KIND",
      description =
          "prefix, header or single-object. Default: prefix with a registry, else single-object.")
  @Nullable Framing framing;

  @Option(
      names = "--output-key",
      paramLabel = "KIND",
      description = "input, or id for the document's id as text. Default: input.")
  Key key = Key.INPUT;

  @Mixin EventOptions events = new EventOptions();
  @Mixin SchemaOptions schemas = new SchemaOptions();

  /** It contacts nothing, so events stay in JSON until these are {@link #registered}. */
  TopicFormats formats() throws IOException {
    InputSettings reading = input.settings();
    OutputSettings writing = events.settings();
    refuseIf(
        reading.format() == InputFormat.CSV,
        "CSV is for files. Send them with: promptrank publish");
    refuseIf(
        format == Format.AVRO && writing.enrichField() != null,
        "--emit enriched writes JSON. For more fields in Avro, use --carry");
    refuseIf(format != Format.AVRO && framing != null, "--avro-framing needs --output-format avro");
    refuseIf(
        framing() != Framing.SINGLE_OBJECT && schemas.url == null,
        "That --avro-framing needs --schema-registry");
    return new TopicFormats(reading, schemas.frames(), writing, null, key == Key.ID);
  }

  /** For Avro output, this registers the events' schema. */
  TopicFormats registered(TopicFormats formats, String outputTopic) throws IOException {
    EventAvro avro =
        format == Format.AVRO ? EventAvro.forTopic(outputTopic, framing(), formats.frames()) : null;
    return new TopicFormats(
        formats.input(), formats.frames(), formats.output(), avro, formats.keyedById());
  }

  /** Tests the registry, which must have been given, and says what it found. */
  String check(TopicFormats formats, String outputTopic) throws IOException {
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

  private void refuseIf(boolean wrong, String message) {
    if (wrong) {
      throw new ParameterException(command.commandLine(), message);
    }
  }
}
