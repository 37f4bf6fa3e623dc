package io.promptrank.record.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.promptrank.record.input.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.function.Failable;

/** Schemas that need no registry: our own, which are those in schemas/, and a user's files. */
final class LocalSchemas {
  static final Schema DOCUMENT = own("document.avsc");

  static final Schema EVENT = own("event.avsc");

  /** Stored single-object events name their schema by its fingerprint, so earlier ones stay. */
  static final Map<Long, Schema> OWN = indexed(List.of(DOCUMENT, EVENT, own("event-1.avsc")));

  private LocalSchemas() {}

  /** It takes what older writers did, such as a default of the wrong type. */
  private static Schema.Parser parser() {
    return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
  }

  /** Those in the files. A file may use the types of those before it, or replace them. */
  static Map<Long, Schema> byFingerprint(List<Path> files) throws IOException {

    Map<String, Schema> types = new HashMap<>();
    List<Schema> all = new ArrayList<>();
    for (Path file : files) {
      all.add(read(file, types));
    }
    return indexed(all);
  }

  private static Map<Long, Schema> indexed(List<Schema> all) {
    Map<Long, Schema> schemas = new HashMap<>();
    all.forEach(schema -> schemas.put(SchemaNormalization.parsingFingerprint64(schema), schema));
    return schemas;
  }

  private static Schema read(Path file, Map<String, Schema> types) throws IOException {
    try {
      return parse(TextFile.read(file), types);
    } catch (RuntimeException e) {
      throw new IOException(
          e.getCause() instanceof JsonProcessingException
              ? file + ": not an Avro schema, which is JSON."
              : file
                  + ": not an Avro schema: "
                  + String.valueOf(e.getMessage()).lines().findFirst().orElse(""),
          e);
    }
  }

  /** The text may use {@code types}, which gain its own. */
  static Schema parse(String text, Map<String, Schema> types) {
    Schema.Parser parser = parser();
    Schema schema;
    try {
      // Alone first, since another version of a schema defines the same names again.
      schema = parser.parse(text);
    } catch (RuntimeException e) {
      parser = parser().addTypes(types.values());
      schema = parser.parse(text);
    }
    types.putAll(parser.getTypes());
    return schema;
  }

  private static Schema own(String name) {
    return Failable.get(
        () -> parser().parse(IOUtils.toString(LocalSchemas.class.getResource(name), UTF_8)));
  }
}
