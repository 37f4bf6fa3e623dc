package io.promptrank.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.avro.Frames;
import java.util.List;

/** Short ways from a record's bytes to what it holds. */
public final class Records {
  private Records() {}

  public static Content content(InputSettings settings, byte[] value) {
    return new RecordDecoder(settings, Frames.builtIn()).decode(value, null, () -> "key");
  }

  public static Decoded decode(InputSettings settings, byte[] value) {
    return (Decoded) content(settings, value);
  }

  public static Event event(byte[] value) {
    return new EventReader(Frames.builtIn(), "promptrank").read(value, null).event();
  }

  /** The default settings, but for the id's field and the text's. */
  public static InputSettings fields(String id, String... texts) {
    return new InputSettings(
        InputFormat.AUTO,
        id,
        "title",
        List.of(texts),
        null,
        "options",
        UTF_8,
        16 << 20,
        CsvLayout.AUTO);
  }
}
