package io.promptrank.record.input;

/** How a record or a file is read. */
public enum InputFormat {
  /** By a file's extension, or else by how the content opens. */
  AUTO,
  TEXT,
  /** An object; in a file, also an array of objects or JSON Lines. */
  JSON,
  /** A file with a header, and commas, semicolons, tabs or bars between its cells. */
  CSV,
  /** On a topic only, with a frame that names the schema. */
  AVRO
}
