package io.promptrank.cli;

import static io.promptrank.codec.InputSettings.DEFAULT;

import io.promptrank.codec.CsvLayout;
import io.promptrank.codec.InputFormat;
import io.promptrank.codec.InputSettings;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say where a record keeps its document. */
final class InputOptions {
  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--input-format",
      paramLabel = "FORMAT",
      description = "auto, text, json, csv (in files) or avro (on a topic). Default: auto.")
  InputFormat format = DEFAULT.format();

  @Option(
      names = "--id-field",
      paramLabel = "PATH",
      description = "The id's field, as a dotted path. Default: ${DEFAULT-VALUE}.")
  String idField = DEFAULT.idField();

  @Option(
      names = "--title-field",
      paramLabel = "PATH",
      description = "The title's field. Default: ${DEFAULT-VALUE}.")
  String titleField = DEFAULT.titleField();

  @Option(
      names = "--text-field",
      paramLabel = "PATH",
      description = "A field of text; repeat it for more. Default: text.")
  List<String> textFields = new ArrayList<>();

  @Option(
      names = "--language-field",
      paramLabel = "PATH",
      description = "A field with the document's language, such as en. Default: none.")
  @Nullable String languageField;

  @Option(
      names = "--options-field",
      paramLabel = "PATH",
      description = "The field with a document's own options. Default: ${DEFAULT-VALUE}.")
  String optionsField = DEFAULT.optionsField();

  private Charset charset = DEFAULT.charset();
  private int maxRecordBytes = DEFAULT.maxRecordBytes();

  @Option(
      names = "--charset",
      paramLabel = "NAME",
      description = "The input's encoding. Default: UTF-8.")
  void charset(String name) {
    try {
      charset = Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          command.commandLine(),
          "--charset '" + name + "' is no encoding; try UTF-8, UTF-16 or windows-1252",
          e);
    }
  }

  @Option(
      names = "--max-record-bytes",
      paramLabel = "N",
      description = "The largest record. Default: 16777216 (16 MB).")
  void maxRecordBytes(int bytes) {
    if (bytes < 1) {
      throw new ParameterException(
          command.commandLine(), "--max-record-bytes is " + bytes + "; it must be 1 or more");
    }
    maxRecordBytes = bytes;
  }

  InputSettings settings() {
    return settings(CsvLayout.AUTO);
  }

  InputSettings settings(CsvLayout csv) {
    return new InputSettings(
        format,
        idField,
        titleField,
        textFields.isEmpty() ? DEFAULT.textFields() : textFields,
        languageField,
        optionsField,
        charset,
        maxRecordBytes,
        csv);
  }
}
