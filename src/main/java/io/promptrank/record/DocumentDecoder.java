package io.promptrank.record;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.document.Document;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Markup;
import io.promptrank.document.Options;
import io.promptrank.document.Warning;
import io.promptrank.record.envelope.Change;
import io.promptrank.record.envelope.Envelopes;
import io.promptrank.record.input.Faults;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.input.LanguageCodes;
import io.promptrank.record.json.Json;
import io.promptrank.record.json.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the document in a row or a text. */
public record DocumentDecoder(FieldPaths paths) {
  /** A string of this length with a space in it is taken for prose. */
  private static final int PROSE_LENGTH = 100;

  private static final int MAX_REPEATS = 1000;

  /** MongoDB's extended JSON puts a scalar in an object that names its type. */
  private static final Set<String> TYPED_IDS = Set.of("$oid", "$numberLong", "$numberInt", "$uuid");

  /** Takes a row, in any envelope. */
  public Content decode(JsonNode value, Supplier<String> fallbackId) {
    return decode(new Envelopes(paths).open(value), fallbackId);
  }

  /** For a text of no stated format, which may be a string of JSON. */
  public Decoded decodeUnknown(String text, Markup markup, Supplier<String> id) {
    return decodeText(Json.escapedString(text).orElse(text), markup, id);
  }

  public Decoded decodeText(String text, Markup markup, Supplier<String> id) {
    return decodeRow(new Envelopes(paths).ofText(text, markup), id);
  }

  private Content decode(Change change, Supplier<String> fallbackId) {
    if (change instanceof Change.Written written) {
      return decodeRow(written.row(), () -> id(written.id()).orElseGet(fallbackId));
    } else if (change instanceof Change.SameText same) {
      return new Outcome.SameText(id(same.id()).orElseGet(fallbackId), same.row());
    } else if (change instanceof Change.Deleted deleted) {
      return new Outcome.Deleted(id(deleted.id()).orElse(null), deleted.whole());
    } else if (change instanceof Change.Renamed renamed) {
      Content row = decode(renamed.row(), fallbackId);
      return id(renamed.oldId()).<Content>map(old -> new Outcome.Renamed(old, row)).orElse(row);
    } else if (change instanceof Change.Batch batch) {
      List<Content> rows = new ArrayList<>();
      for (Supplier<Change> row : batch.rows()) {
        String number = "/" + (rows.size() + 1);
        rows.add(Content.of(() -> decode(row.get(), () -> fallbackId.get() + number)));
      }
      return new Outcome.Rows(rows);
    }
    return new Outcome.NoRow();
  }

  private Decoded decodeRow(Row row, Supplier<String> id) {
    List<Document.Field> fields = fields(row);
    RecordOptions own =
        row.field(paths.options()).map(RecordOptions::parse).orElse(RecordOptions.NONE);
    List<Warning> warnings = new ArrayList<>(own.warnings());
    if (paths.texts().stream().noneMatch(row::has) && hasOtherProse(row)) {
      warnings.add(Warning.TITLE_ONLY);
    }
    Document document = new Document(fields, own.options().orElse(language(row)));
    return new Decoded(id.get(), document, List.copyOf(warnings), row, null);
  }

  private boolean hasOtherProse(Row row) {
    return row.textPaths(text -> text.length() >= PROSE_LENGTH && text.contains(" "))
        .anyMatch(path -> !path.equalsIgnoreCase(paths.title()));
  }

  Optional<String> id(@Nullable JsonNode field) {
    return Optional.ofNullable(field).map(this::scalar).filter(id -> !id.isEmpty());
  }

  private Options language(Row row) {
    String path = paths.language();
    JsonNode value = path == null ? null : row.field(path).orElse(null);
    try {
      String code =
          value == null ? "auto" : LanguageCodes.of(value.isTextual() ? value.textValue() : "?");
      return code.equals("auto") ? Options.NONE : Options.NONE.withLanguage(code);
    } catch (IllegalArgumentException e) {
      throw Faults.invalidOption(
          "field \"%s\" is not a language, such as en. Choose another with --language-field."
              .formatted(path));
    }
  }

  private List<Document.Field> fields(Row row) {
    List<Document.Field> fields = new ArrayList<>();
    String title = paths.title();
    if (!paths.texts().contains(title)) {
      row.field(title).ifPresent(value -> fields.add(field(title, value, true)));
    }
    for (String path : paths.texts()) {
      row.field(path).ifPresent(value -> fields.add(field(path, value, false)));
      fields.addAll(repeats(row, path));
    }
    if (!fields.isEmpty()) {
      return fields;
    }
    // A text that was set to null has no keyphrases now, and a sink must hear of that.
    if (paths.texts().stream().noneMatch(row::has)) {
      throw missingText(row);
    }
    return List.of(new Document.Field(paths.texts().get(0), "", false));
  }

  private List<Document.Field> repeats(Row row, String path) {
    List<Document.Field> repeats =
        row.repeats(path)
            .filter(cell -> cell.getValue().isTextual() && !cell.getValue().textValue().isBlank())
            .filter(cell -> !paths.texts().contains(cell.getKey()))
            .map(cell -> field(cell.getKey(), cell.getValue(), false))
            .toList();
    if (repeats.size() >= MAX_REPEATS) {
      throw Faults.tooLarge(
          "more texts named \"%s\" than the limit of %d.".formatted(path, MAX_REPEATS));
    }
    return repeats;
  }

  private static Document.Field field(String path, JsonNode value, boolean title) {
    // Exports turn a title such as 1984 into a number.
    if (!value.isTextual() && !value.isBinary() && !(title && value.isNumber())) {
      throw Faults.malformed(
          "field \"%s\" is %s, not a string. Choose another with %s."
              .formatted(path, Json.kind(value), title ? "--title-field" : "--text-field"));
    }
    return new Document.Field(path, Json.text(value, "field \"" + path + "\""), title);
  }

  private String scalar(JsonNode field) {
    boolean typed = field.size() == 1 && TYPED_IDS.stream().anyMatch(field::has);
    JsonNode value = typed ? field.elements().next() : field;
    if (value.isContainerNode()) {
      throw Faults.malformed(
          "field \"%s\" is %s, not a string or a number. Choose another with --id-field."
              .formatted(paths.id(), Json.kind(value)));
    }
    return value.asText();
  }

  private InvalidDocumentException missingText(Row row) {
    String wanted = Faults.either(paths.texts());
    String found = Faults.names(row.textPaths().filter(path -> !path.equals(paths.id())));
    return Faults.missingText(
        found.isEmpty()
            ? "no field " + wanted + ", and no other text field."
            : "no field %s. Its text fields are: %s. Choose one with --text-field."
                .formatted(wanted, found));
  }
}
