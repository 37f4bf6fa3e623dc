package io.promptrank.codec;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.document.Document;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Markup;
import io.promptrank.document.Options;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Finds the document in one record of plain text or JSON. */
public final class DocumentDecoder {
  static final char BYTE_ORDER_MARK = '\uFEFF';

  private static final int MAX_NAMES_SHOWN = 20;
  private static final int MAX_NAME_LENGTH = 80;

  private final InputSettings settings;

  public DocumentDecoder(InputSettings settings) {
    this.settings = settings;
  }

  /**
   * Decodes a record's value.
   *
   * @param fallbackId the id of a record that has none of its own
   * @throws InvalidDocumentException for every fault in the value
   */
  public Decoded decode(byte[] value, String fallbackId) {
    if (value.length > settings.maxRecordBytes()) {
      throw Faults.tooLarge(value.length, settings.maxRecordBytes());
    }
    String content = characters(value);
    boolean json =
        switch (settings.format()) {
          case AUTO -> Json.OPENING.matcher(content).lookingAt();
          case TEXT -> false;
          case JSON -> true;
        };
    return json ? decodeJson(content, fallbackId) : decodeText(content, Markup.AUTO, fallbackId);
  }

  private String characters(byte[] value) {
    try {
      String content = settings.charset().newDecoder().decode(ByteBuffer.wrap(value)).toString();
      return !content.isEmpty() && content.charAt(0) == BYTE_ORDER_MARK
          ? content.substring(1)
          : content;
    } catch (CharacterCodingException e) {
      throw Faults.undecodable(settings.charset());
    }
  }

  /** A markup other than {@code AUTO} goes into the row, so that it is published with the text. */
  Decoded decodeText(String text, Markup markup, String id) {
    if (text.indexOf('\0') >= 0) {
      throw Faults.malformed(
          "binary data, not text. If it is text in UTF-16, name that with --charset.");
    }
    ObjectNode row = Json.object().put(settings.textFields().get(0), text);
    if (markup != Markup.AUTO) {
      row.putObject(settings.optionsField()).put("markup", markup.name().toLowerCase(Locale.ROOT));
    }
    return decodeRow(new Row(row), id);
  }

  Decoded decodeJson(String json, String fallbackId) {
    return decodeRow(new Row(Json.parseObject(json)), fallbackId);
  }

  private Decoded decodeRow(Row row, String fallbackId) {
    List<Document.Field> fields = fields(row);
    RecordOptions own =
        row.field(settings.optionsField()).map(RecordOptions::parse).orElse(RecordOptions.NONE);
    String id =
        row.field(settings.idField()).map(this::id).filter(s -> !s.isEmpty()).orElse(fallbackId);
    return new Decoded(
        id, new Document(fields, own.options().orElse(language(row))), own.warnings(), row);
  }

  private Options language(Row row) {
    String path = settings.languageField();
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
    String title = settings.titleField();
    if (!settings.textFields().contains(title)) {
      row.field(title).ifPresent(value -> fields.add(field(title, value, true)));
    }
    for (String path : settings.textFields()) {
      row.field(path).ifPresent(value -> fields.add(field(path, value, false)));
    }
    if (fields.isEmpty()) {
      throw missingText(row);
    }
    return fields;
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
              .formatted(settings.idField(), Json.kind(value)));
    }
    return value.asText();
  }

  private InvalidDocumentException missingText(Row row) {
    String wanted = settings.textFields().stream().collect(joining("\" or \"", "\"", "\""));
    String found =
        row.textPaths()
            .filter(path -> !path.equals(settings.idField()) && path.length() <= MAX_NAME_LENGTH)
            .limit(MAX_NAMES_SHOWN)
            .map(path -> path.replaceAll("\\p{C}", "?"))
            .collect(joining(", "));
    return Faults.missingText(
        found.isEmpty()
            ? "no field " + wanted + ", and no other text field."
            : "no field %s. Its text fields are: %s. Choose one with --text-field."
                .formatted(wanted, found));
  }
}
