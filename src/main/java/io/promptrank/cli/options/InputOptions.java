package io.promptrank.cli.options;

import static io.promptrank.cli.options.UsageException.checked;
import static io.promptrank.cli.options.UsageException.refuseIf;
import static io.promptrank.record.input.InputSettings.DEFAULT;

import io.promptrank.record.input.CsvLayout;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.input.InputFormat;
import io.promptrank.record.input.InputSettings;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a record keeps its document. */
public final class InputOptions {
  @Option(names = "--input-format", paramLabel = "FORMAT")
  InputFormat format = DEFAULT.format();

  @Option(names = "--id-field", paramLabel = "PATH")
  String idField = DEFAULT.fields().id();

  @Option(names = "--title-field", paramLabel = "PATH")
  String titleField = DEFAULT.fields().title();

  @Option(names = "--text-field", paramLabel = "PATH")
  List<String> textFields = new ArrayList<>();

  @Option(names = "--language-field", paramLabel = "PATH")
  @Nullable String languageField;

  @Option(names = "--options-field", paramLabel = "PATH")
  String optionsField = DEFAULT.fields().options();

  @Option(names = "--charset", paramLabel = "NAME")
  String charset = DEFAULT.charset().name();

  @Option(names = "--max-record-bytes", paramLabel = "N")
  int maxRecordBytes = DEFAULT.maxRecordBytes();

  /** For records that come one at a time. */
  public InputSettings ofRecords() {
    refuseIf(format == InputFormat.CSV, "CSV is for files. Send them with: promptrank publish");
    return settings(CsvLayout.AUTO);
  }

  InputSettings settings(CsvLayout csv) {
    List<String> texts = textFields.isEmpty() ? DEFAULT.fields().texts() : textFields;
    var fields = new FieldPaths(idField, titleField, texts, languageField, optionsField);
    return checked(() -> new InputSettings(format, fields, charset(), maxRecordBytes, csv));
  }

  private Charset charset() {
    try {
      return Charset.forName(charset);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "--charset '" + charset + "' is no encoding; try UTF-8, UTF-16 or windows-1252");
    }
  }
}
