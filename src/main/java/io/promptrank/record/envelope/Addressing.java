package io.promptrank.record.envelope;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.json.Row;

/**
 * Tells whether field options are paths into an envelope or into the row inside. The envelope has
 * the first say, since a record that gives a document as it stands must go on giving that one.
 *
 * @param member the envelope's field that holds the row
 */
record Addressing(FieldPaths paths, String member) {
  /** {@code content} is what the member holds. */
  boolean namesEnvelope(ObjectNode envelope, JsonNode content) {
    Row outer = new Row(envelope);
    if (paths.texts().stream().anyMatch(path -> reads(outer, path))) {
      return true;
    }
    return reads(outer, paths.title()) && (isInMember(paths.title()) || !hasText(content));
  }

  /** Whether the document is in the row, by whichever paths. */
  boolean reachesMember() {
    return paths.ofDocument().anyMatch(this::isInMember);
  }

  private boolean isInMember(String path) {
    return path.regionMatches(true, 0, member + ".", 0, member.length() + 1);
  }

  // The row may have a column with the member's name.
  private boolean reads(Row outer, String path) {
    return path.equalsIgnoreCase(member)
        ? outer.field(path).filter(JsonNode::isValueNode).isPresent()
        : outer.has(path);
  }

  private boolean hasText(JsonNode content) {
    return content instanceof ObjectNode fields
        ? paths.texts().stream().anyMatch(new Row(fields)::has)
        : content.isTextual() || content.isBinary();
  }
}
