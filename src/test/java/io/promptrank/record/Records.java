package io.promptrank.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.document.Document;
import io.promptrank.document.Extraction;
import io.promptrank.record.avro.Frames;
import io.promptrank.record.event.Event;
import io.promptrank.record.event.EventReader;
import io.promptrank.record.event.OutputSettings;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.input.InputSettings;
import java.util.List;
import java.util.function.Function;

/** Short ways from a record's bytes to what it holds. */
public final class Records {
  private Records() {}

  public static Content content(InputSettings settings, byte[] value) {
    return new RecordDecoder(RecordFormats.of(settings, OutputSettings.DEFAULT))
        .decode(value, null, null, () -> "key");
  }

  public static Decoded decode(InputSettings settings, byte[] value) {
    return (Decoded) content(settings, value);
  }

  /** Without a source, as for a record of a file. */
  public static Event event(
      String value,
      OutputSettings output,
      Event.Source source,
      Function<Document, Extraction> extractor) {
    var processor = new RecordProcessor(RecordFormats.of(InputSettings.DEFAULT, output), extractor);
    byte[] bytes = value.getBytes(UTF_8);
    Outcome outcome =
        source == null
            ? processor.process(content(InputSettings.DEFAULT, bytes))
            : processor.process(new InputRecord(null, bytes, name -> null, source));
    return ((Outcome.Extracted) outcome).event();
  }

  public static Event event(byte[] value) {
    return new EventReader(new Frames(), "promptrank").read(value, null).event();
  }

  /** The default settings, but for the id's field and the text's. */
  public static InputSettings fields(String id, String... texts) {
    return InputSettings.of(new FieldPaths(id, "title", List.of(texts), null, "options"));
  }
}
