package io.promptrank.record.envelope;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.document.Markup;
import io.promptrank.record.input.Faults;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.json.Json;
import io.promptrank.record.json.Row;
import java.util.Locale;

/** Takes a row out of its envelopes, which may lie one within another. */
public record Envelopes(FieldPaths paths) {
  private static final int MAX_LAYERS = 8;

  public Change open(JsonNode value) {
    return open(value, Row.EMPTY, 0);
  }

  /** A markup other than {@code AUTO} goes into the row, so that it is published with the text. */
  public Row ofText(String text, Markup markup) {
    if (text.indexOf('\0') >= 0) {
      throw Faults.malformed(
          "binary data, not text. If it is text in UTF-16, name that with --charset.");
    }
    ObjectNode row = Json.object().put(paths.texts().get(0), text);
    if (markup != Markup.AUTO) {
      row.putObject(paths.options()).put("markup", markup.name().toLowerCase(Locale.ROOT));
    }
    return new Row(row);
  }

  /** {@code around} has the fields of the envelopes that are off already. */
  private Change open(JsonNode value, Row around, int layers) {
    if (layers > MAX_LAYERS) {
      throw Faults.tooLarge(
          "more envelopes, one within another, than the limit of " + MAX_LAYERS + ".");
    }
    if (value.isNull()) {
      return new Change.Deleted(around.field(paths.id()).orElse(null), false);
    }
    if (value.isTextual() || value.isBinary()) {
      return Json.within(value) instanceof ObjectNode held
          ? open(held, around, layers + 1)
          : written(ofText(Json.text(value, "its content"), Markup.AUTO).within(around));
    }
    ObjectNode fields = Json.asRow(value);
    if (Connect.wraps(fields)) {
      JsonNode payload = Connect.typedPayload(fields);
      return open(
          payload, payload.isTextual() ? new Row(fields).within(around) : around, layers + 1);
    }
    return new Debezium(paths, around)
        .open(fields)
        .or(() -> new Binlog(paths, around).open(fields))
        .or(() -> Carrier.of(fields, paths).map(carrier -> open(carrier, around, layers)))
        .orElseGet(() -> written(new Row(fields).within(around)));
  }

  private Change open(Carrier carrier, Row around, int layers) {
    Row outer = carrier.attributes().within(around);
    return carrier.markup() == Markup.AUTO || carrier.content().isContainerNode()
        ? open(carrier.content(), outer, layers + 1)
        : written(ofText(Json.text(carrier.content(), "its data"), carrier.markup()).within(outer));
  }

  private Change written(Row row) {
    return Placeholders.sift(row, paths);
  }
}
