package io.promptrank.fuzz;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.avro.Frames;
import io.promptrank.record.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/** Any bytes, with or without a schema's header, are opened or refused as a fault in the data. */
public final class AvroTarget {
  private static final String SCHEMA =
      """
      {"type": "record", "name": "Row", "fields": [
        {"name": "text", "type": "string"},
        {"name": "blob", "type": "bytes"},
        {"name": "price", "type": {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}},
        {"name": "time", "type": {"type": "long", "logicalType": "timestamp-millis"}},
        {"name": "state", "type": {"type": "enum", "name": "State", "symbols": ["ON", "OFF"]}},
        {"name": "hash", "type": {"type": "fixed", "name": "Hash", "size": 2}},
        {"name": "gaps", "type": {"type": "array", "items": "null"}},
        {"name": "sizes", "type": {"type": "map", "values": "float"}},
        {"name": "next", "type": ["null", "Row"]}]}
      """;

  /** A row's fields in that order, up to its last. */
  private static final String ROW =
      "0870756d70" + "0261" + "0207" + "02" + "00" + "abcd" + "0400" + "0202610000803f00";

  private static final Frames FRAMES = Failable.get(AvroTarget::frames);

  private AvroTarget() {}

  private static Frames frames() throws IOException {
    Path file = Files.createTempFile("fuzz", ".avsc");
    try {
      return new Frames(null, List.of(Files.writeString(file, SCHEMA)));
    } finally {
      Files.delete(file);
    }
  }

  public static void fuzzerTestOneInput(byte[] input) {
    open(input, null);
    open(input, input);
  }

  private static void open(byte[] value, byte @Nullable [] header) {
    try {
      FRAMES.open(value, header, null).ifPresent(Json::bytes);
    } catch (InvalidDocumentException refused) {
      // That is an outcome.
    }
  }

  public static List<byte[]> seeds() {
    long fingerprint = SchemaNormalization.parsingFingerprint64(new Schema.Parser().parse(SCHEMA));
    String marker = "c301" + HexFormat.of().toHexDigits(Long.reverseBytes(fingerprint));
    return Stream.of(
            marker + ROW + "00",
            marker + ROW + "02" + ROW + "00",
            "0000000007" + "7b2261223a317d",
            "01" + "ab".repeat(16))
        .map(HexFormat.of()::parseHex)
        .toList();
  }
}
