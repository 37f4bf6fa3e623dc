package io.promptrank.record.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.document.Extraction;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Warning;
import io.promptrank.record.input.Faults;
import io.promptrank.record.json.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** An extraction as the JSON of an event that has no id, metadata or source, and back. */
public final class ExtractionJson {
  private ExtractionJson() {}

  public static byte[] write(Extraction extraction) {
    Event event =
        new Event(
            "",
            extraction.keyphrases(),
            extraction.concepts(),
            extraction.language(),
            extraction.warnings().stream().map(Warning::code).toList(),
            OffsetUnit.UTF16,
            Map.of(),
            extraction.extractor(),
            null);
    return Json.bytes(EventJson.tree(event).remove(List.of("id", "metadata", "source")));
  }

  /**
   * Passes over fields and warnings that it does not know.
   *
   * @throws InvalidDocumentException if the value is not an event with offsets in UTF-16 units
   */
  public static Extraction read(byte[] value) {
    ObjectNode json = Json.parseObject(new String(value, UTF_8));
    Event event = EventJson.read(json.put("id", ""));
    // Code points cannot be converted without the text.
    if (event.offsetUnit() != OffsetUnit.UTF16) {
      throw Faults.unsupported(
          "its offsets count code points. Run the service with --offset-unit utf16.");
    }
    List<Warning> warnings =
        event.warnings().stream()
            .flatMap(code -> Arrays.stream(Warning.values()).filter(w -> w.code().equals(code)))
            .toList();
    return new Extraction(
        event.keyphrases(), event.concepts(), event.language(), warnings, event.extractor());
  }
}
