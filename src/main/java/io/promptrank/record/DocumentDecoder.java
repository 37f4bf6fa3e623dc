package io.promptrank.record;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.document.Document;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Markup;
import io.promptrank.document.Options;
import io.promptrank.document.Warning;
import io.promptrank.record.envelope.Envelopes;
import io.promptrank.record.input.Faults;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.input.LanguageCodes;
import io.promptrank.record.json.Json;
import io.promptrank.record.json.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** Finds the document in a row or a text. */
public record DocumentDecoder(FieldPaths paths) {
  /** A string of this length with a space in it is taken for prose. */
  private static final int PROSE_LENGTH = 100;

  /** Takes a row, in any envelope. */
  public Content decode(JsonNode value, Supplier<String> fallbackId) {
    Envelopes.Opened opened = Envelopes.open(value);
    if (opened.kind() == Envelopes.Kind.NO_ROW) {
      return new Outcome.NoRow();
    }
    if (opened.kind() == Envelopes.Kind.DELETION) {
      Row old = new Row(opened.row() instanceof ObjectNode fields ? fields : Json.object());
      boolean whole =
          paths
              .ofDocument()
              .flatMap(path -> old.field(path).stream())
              .anyMatch(field -> !field.asText().isEmpty());
      return new Outcome.Deleted(id(old).orElse(null), whole);
    }
    if (opened.row().isTextual()) {
      return decodeText(opened.row().textValue(), Markup.AUTO, fallbackId);
    }
    if (!(opened.row() instanceof ObjectNode fields)) {
      throw Faults.malformed(
          "expected a row of fields, but found " + Json.kind(opened.row()) + ".");
    }
    Row whole = new Row(fields);
    Row row = whole.without(Envelopes::isUnavailable);
    return paths.ofDocument().anyMatch(path -> whole.reaches(path, Envelopes::isUnavailable))
        ? new Outcome.SameText(id(row).orElseGet(fallbackId), row)
        : decodeRow(row, fallbackId);
  }

  /** A markup other than {@code AUTO} goes into the row, so that it is published with the text. */
  public Decoded decodeText(String text, Markup markup, Supplier<String> id) {
    if (text.indexOf('\0') >= 0) {
      throw Faults.malformed(
          "binary data, not text. If it is text in UTF-16, name that with --charset.");
    }
    ObjectNode row = Json.object().put(paths.texts().get(0), text);
    if (markup != Markup.AUTO) {
      row.putObject(paths.options()).put("markup", markup.name().toLowerCase(Locale.ROOT));
    }
    return decodeRow(new Row(row), id);
  }

  private Decoded decodeRow(Row row, Supplier<String> fallbackId) {
    List<Document.Field> fields = fields(row);
    RecordOptions own =
        row.field(paths.options()).map(RecordOptions::parse).orElse(RecordOptions.NONE);
    List<Warning> warnings = new ArrayList<>(own.warnings());
    if (paths.texts().stream().noneMatch(row::has) && hasOtherProse(row)) {
      warnings.add(Warning.TITLE_ONLY);
    }
    Document document = new Document(fields, own.options().orElse(language(row)));
    return new Decoded(id(row).orElseGet(fallbackId), document, List.copyOf(warnings), row, null);
  }

  private boolean hasOtherProse(Row row) {
    return row.textPaths(text -> text.length() >= PROSE_LENGTH && text.contains(" "))
        .anyMatch(path -> !path.equalsIgnoreCase(paths.title()));
  }

  Optional<String> id(Row row) {
    return row.field(paths.id()).map(this::id).filter(id -> !id.isEmpty());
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

  private static Document.Field field(String path, JsonNode value, boolean title) {
    // Exports turn a title such as 1984 into a number.
    if (!value.isTextual() && !(title && value.isNumber())) {
      throw Faults.malformed(
          "field \"%s\" is %s, not a string. Choose another with %s."
              .formatted(path, Json.kind(value), title ? "--title-field" : "--text-field"));
    }
    return new Document.Field(path, value.asText(), title);
  }

  private String id(JsonNode value) {
    if (value.isContainerNode()) {
      throw Faults.malformed(
          "field \"%s\" is %s, not a string or a number. Choose another with --id-field."
              .formatted(paths.id(), Json.kind(value)));
    }
    return value.asText();
  }

  private InvalidDocumentException missingText(Row row) {
    String wanted = Faults.either(paths.texts());
    String found =
        Faults.names(row.textPaths(text -> true).filter(path -> !path.equals(paths.id())));
    return Faults.missingText(
        found.isEmpty()
            ? "no field " + wanted + ", and no other text field."
            : "no field %s. Its text fields are: %s. Choose one with --text-field."
                .formatted(wanted, found));
  }
}
