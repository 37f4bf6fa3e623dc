package io.promptrank.record.avro;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** Values as Avro's own writer makes them. */
public final class AvroBytes {
  private AvroBytes() {}

  /** {@code json} is in Avro's JSON encoding, with single quotes for double. */
  public static Object datum(Schema schema, String json) throws IOException {
    return new GenericDatumReader<>(schema)
        .read(null, DecoderFactory.get().jsonDecoder(schema, quoted(json)));
  }

  public static byte[] bare(Schema schema, String json) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new GenericDatumWriter<>(schema)
        .write(datum(schema, json), EncoderFactory.get().directBinaryEncoder(bytes, null));
    return bytes.toByteArray();
  }

  public static byte[] prefixed(int id, byte[] value) {
    return ByteBuffer.allocate(5 + value.length).put((byte) 0).putInt(id).put(value).array();
  }

  public static Schema schema(String json) {
    return new Schema.Parser().parse(quoted(json));
  }

  public static String quoted(String json) {
    return json.replace('\'', '"');
  }
}
