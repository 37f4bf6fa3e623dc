package io.promptrank.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.promptrank.codec.Decoded;
import io.promptrank.codec.DocumentReader;
import io.promptrank.codec.FileEntry;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.eval.LabelledDocument;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads labelled documents one at a time. A bad one stops it, since a figure that leaves some out
 * would pass for that of the whole set. For one thread at a time.
 */
final class LabelledReader implements Closeable {
  /** A cell of CSV may hold a list as JSON or Python writes it. */
  private static final Pattern LIST = Pattern.compile("(?s)\\s*\\[\\s*(?:['\"].*)?]\\s*");

  private static final JsonMapper LISTS =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_SINGLE_QUOTES).build();

  private final Path data;
  private final DocumentReader documents;
  private final String labelsField;
  private final long limit;
  private long count;
  private String location = "";

  LabelledReader(Path data, DocumentReader documents, String labelsField, long limit) {
    this.data = data;
    this.documents = documents;
    this.labelsField = labelsField;
    this.limit = limit;
  }

  /**
   * The next document, or null after the last.
   *
   * @throws IOException with the file and line of a bad document, or if there is none at all
   */
  @Nullable LabelledDocument next() throws IOException {
    FileEntry entry = count < limit ? documents.next() : null;
    while (entry instanceof FileEntry.Textless) {
      entry = documents.next();
    }
    if (entry == null) {
      if (count == 0) {
        throw new IOException(data + " has no documents.");
      }
      return null;
    }
    count++;
    location = entry.location();
    if (entry instanceof FileEntry.Invalid invalid) {
      throw new IOException(invalid.message(), invalid.fault());
    }
    Decoded decoded = ((FileEntry.Valid) entry).decoded();
    return new LabelledDocument(decoded.id(), decoded.document(), labels(decoded));
  }

  /** The file and line of the document last read. */
  String location() {
    return location;
  }

  /** Whether the data can be opened and read again, as a pipe cannot. */
  boolean repeatable() {
    return !data.toString().equals("-") && (Files.isRegularFile(data) || Files.isDirectory(data));
  }

  private List<String> labels(Decoded decoded) throws IOException {
    JsonNode value = field(decoded);
    Stream<String> labels;
    if (value.isTextual()) {
      labels = Arrays.stream(value.asText().split(";"));
    } else if (value.isArray()
        && value.valueStream().allMatch(v -> v.isTextual() || v.isNumber())) {
      // Exports turn a label such as 1984 into a number.
      labels = value.valueStream().map(JsonNode::asText);
    } else {
      throw fault("field \"%s\" is neither an array of strings nor a string.");
    }
    return labels.map(String::strip).filter(label -> !label.isEmpty()).toList();
  }

  private JsonNode field(Decoded decoded) throws IOException {
    try {
      JsonNode value =
          decoded.row().field(labelsField).orElseThrow(() -> fault("no field \"%s\"."));
      return value.isTextual() && LIST.matcher(value.textValue()).matches()
          ? LISTS.readTree(value.textValue())
          : value;
    } catch (JsonProcessingException e) {
      throw fault("field \"%s\" is a broken list.");
    } catch (InvalidDocumentException e) {
      throw new IOException(location + ": " + e.getMessage(), e);
    }
  }

  private IOException fault(String problem) {
    return new IOException(
        "%s: %s Name the field that has the labels with --labels-field."
            .formatted(location, problem.formatted(labelsField)));
  }

  @Override
  public void close() throws IOException {
    documents.close();
  }
}
