package io.promptrank.record.avro;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/**
 * A schema as a registry holds it.
 *
 * @param type AVRO, JSON, PROTOBUF or another
 * @param references by the names that the text knows them by. Several schemas may share one.
 * @param answer all that the registry said, with any rules and metadata
 */
record Registered(String type, String text, Map<String, Registered> references, JsonNode answer) {}
