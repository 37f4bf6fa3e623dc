package io.promptrank.avro;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/** The records of an Avro container file, which holds its own schema. For one thread at a time. */
public final class AvroFile {
  private final DataFileStream<JsonNode> records;

  public AvroFile(InputStream bytes, int maxRecordBytes) throws IOException {
    try {
      records = new DataFileStream<>(bytes, new Trees(maxRecordBytes));
    } catch (AvroRuntimeException e) {
      throw new IOException(e);
    }
  }

  /** The next record, or null after the last. After a failure, no later one can be found. */
  public @Nullable JsonNode next() throws IOException {
    try {
      return records.hasNext() ? records.next() : null;
    } catch (AvroRuntimeException e) {
      throw new IOException(e);
    }
  }

  private static final class Trees implements DatumReader<JsonNode> {
    private final int maxBytes;
    private Schema schema = Schema.create(Schema.Type.NULL);

    Trees(int maxBytes) {
      this.maxBytes = maxBytes;
    }

    @Override
    public void setSchema(Schema schema) {
      this.schema = schema;
    }

    @Override
    public JsonNode read(@Nullable JsonNode reuse, Decoder decoder) throws IOException {
      return AvroTree.read(schema, decoder, maxBytes);
    }
  }
}
