package io.promptrank.record.avro;

import io.promptrank.record.input.Faults;
import io.promptrank.record.protobuf.ProtoFile;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A registered schema, ready for reading. JSON needs none, so it has neither of the two. */
record WriterSchema(@Nullable Schema avro, @Nullable ProtoFile protobuf, Encryption encryption) {
  /** An Avro schema, and the named types that one which refers to it may use. */
  private record Parsed(Schema schema, Map<String, Schema> types) {}

  /** {@code name} is for messages. */
  static WriterSchema of(String name, Registered schema) {
    return switch (schema.type()) {
      case "AVRO" -> {
        Schema avro = valid(name, "Avro", () -> avro(schema, new IdentityHashMap<>()).schema());
        yield new WriterSchema(avro, null, encryption(schema, () -> FieldTags.ofAvro(avro)));
      }
      case "PROTOBUF" -> {
        ProtoFile file =
            valid(name, "proto2 or proto3", () -> protobuf(name, schema, new IdentityHashMap<>()));
        yield new WriterSchema(null, file, encryption(schema, file::tags));
      }
      case "JSON" ->
          new WriterSchema(null, null, encryption(schema, () -> FieldTags.ofJson(schema)));
      default ->
          throw Faults.unsupported(
              "its schema is of a kind that cannot be read. Publish it as Avro, Protobuf or JSON.");
    };
  }

  private static Encryption encryption(Registered schema, Supplier<Map<String, Set<String>>> tags) {
    return Encryption.of(schema.answer(), tags);
  }

  private static <T> T valid(String name, String kind, Supplier<T> parse) {
    try {
      return parse.get();
    } catch (RuntimeException | StackOverflowError e) {
      // The parsers recurse, and for an unknown name Avro's throws a NullPointerException.
      throw Faults.unknownSchema("the registry's schema " + name + " is not valid " + kind + ".");
    }
  }

  /** Each has its own parser, since two versions of a subject define the same names. */
  private static Parsed avro(Registered schema, IdentityHashMap<Registered, Parsed> done) {
    Parsed parsed = done.get(schema);
    if (parsed != null) {
      return parsed;
    }
    List<Parsed> references =
        schema.references().values().stream().map(one -> avro(one, done)).toList();
    Map<String, Schema> types = new HashMap<>();
    references.forEach(one -> types.putAll(one.types()));
    // The version that it names itself wins over one that its references name.
    references.stream()
        .filter(one -> one.types().containsKey(one.schema().getFullName()))
        .forEach(one -> types.put(one.schema().getFullName(), one.schema()));
    parsed = new Parsed(LocalSchemas.parse(schema.text(), types), types);
    done.put(schema, parsed);
    return parsed;
  }

  private static ProtoFile protobuf(
      String name, Registered schema, IdentityHashMap<Registered, ProtoFile> done) {
    ProtoFile file = done.get(schema);
    if (file == null) {
      Map<String, ProtoFile> imports = new HashMap<>();
      schema.references().forEach((path, one) -> imports.put(path, protobuf(path, one, done)));
      file = ProtoFile.parse(name, schema.text(), imports);
      done.put(schema, file);
    }
    return file;
  }
}
