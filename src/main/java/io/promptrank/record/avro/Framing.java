package io.promptrank.record.avro;

/** How an Avro value on a topic names its schema. */
public enum Framing {
  /** A zero byte and the registry's id come before it. */
  PREFIX,
  /** A header has the registry's GUID. */
  HEADER,
  /** The schema's fingerprint comes before it. This needs no registry. */
  SINGLE_OBJECT
}
