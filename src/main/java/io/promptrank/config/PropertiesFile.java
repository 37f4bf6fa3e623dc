package io.promptrank.config;

import io.promptrank.record.input.TextFile;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A file in the format of Java's properties, as Kafka's own tools read. */
final class PropertiesFile {
  private PropertiesFile() {}

  /** Its entries in order, repeated keys included, without the space around their values. */
  static List<Map.Entry<String, String>> read(Path file) throws IOException {
    if (file.toString().matches("(?i).*\\.(ya?ml|json|toml)")) {
      throw new IOException(file + ": give a .properties file, with KEY=VALUE on each line");
    }
    List<Map.Entry<String, String>> entries = new ArrayList<>();
    Properties parser =
        new Properties() {
          @Override
          public synchronized @Nullable Object put(Object key, Object value) {
            entries.add(Map.entry(key.toString(), value.toString().strip()));
            return null;
          }
        };
    try {
      // Space after a line's closing backslash cannot be seen, and would end the value there.
      parser.load(new StringReader(TextFile.read(file).replaceAll("(?m)\\\\\\h+$", "\\\\")));
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": a backslash starts an escape. Write two for one", e);
    }
    return entries;
  }
}
