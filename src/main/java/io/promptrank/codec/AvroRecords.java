package io.promptrank.codec;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.avro.AvroFile;
import io.promptrank.document.InvalidDocumentException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** An Avro container file. A record's place is its number. */
final class AvroRecords implements FileRecords {
  private final String name;
  private final AvroFile file;
  private final DocumentDecoder decoder;
  private long count;
  private boolean broken;

  private AvroRecords(String name, AvroFile file, InputSettings settings) {
    this.name = name;
    this.file = file;
    this.decoder = new DocumentDecoder(settings);
  }

  static FileRecords open(String name, InputStream bytes, InputSettings settings) {
    try {
      return new AvroRecords(name, new AvroFile(bytes, settings.maxRecordBytes()), settings);
    } catch (IOException e) {
      return FileRecords.refused(name, Faults.malformed("not an Avro container file."));
    }
  }

  @Override
  public @Nullable FileEntry next() {
    String location = name + "#" + ++count;
    try {
      JsonNode value = broken ? null : file.next();
      return value == null
          ? null
          : FileRecords.entry(location, () -> decoder.decode(value, () -> location));
    } catch (InvalidDocumentException e) {
      return last(location, e);
    } catch (IOException e) {
      return last(location, Faults.malformed("broken Avro, or a record over --max-record-bytes."));
    }
  }

  private FileEntry last(String location, InvalidDocumentException fault) {
    broken = true;
    return new FileEntry.Invalid(
        location,
        new InvalidDocumentException(
            fault.code(), fault.getMessage() + " The rest of the file is not read."));
  }
}
