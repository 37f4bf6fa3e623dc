package io.promptrank.record.avro;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.input.Faults;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.function.FailableSupplier;

/** The way through one schema's references. Each is fetched once, and the way has an end. */
final class SchemaWalk {
  private static final int MAX_REFERENCES = 1000;
  private static final int MAX_DEPTH = 100;

  private final String name;
  private final Map<String, Registered> fetched = new HashMap<>();
  private final Set<String> open = new HashSet<>();

  SchemaWalk(String name) {
    this.name = name;
  }

  Registered reference(String path, FailableSupplier<Registered, IOException> fetch)
      throws IOException {
    Registered known = fetched.get(path);
    if (known != null) {
      return known;
    }
    if (fetched.size() >= MAX_REFERENCES || open.size() == MAX_DEPTH || !open.add(path)) {
      throw Faults.unknownSchema(
          "the registry's schema %s has references in a circle, over %d of them, or over %d levels."
              .formatted(name, MAX_REFERENCES, MAX_DEPTH));
    }
    Registered reference = fetch.get();
    open.remove(path);
    fetched.put(path, reference);
    return reference;
  }

  /** For a schema that the registry lacks, at this point of the way. */
  InvalidDocumentException lacking(String path) {
    return Faults.unknownSchema(
        "the registry has no schema %s. Check that its producer uses the same --schema-registry."
            .formatted(
                open.isEmpty() ? name : path.substring(1) + ", which " + name + " refers to"));
  }
}
