package io.promptrank.record.protobuf;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import io.promptrank.record.input.Faults;
import java.io.IOException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/** A .proto file with its imports, which reads records of any of its messages. */
public final class ProtoFile {
  private static final String DECIMAL =
      "syntax = 'proto3'; package confluent.type; message Decimal { bytes value = 1; int32 scale = 3; }";
  private static final Map<String, ProtoFile> GIVEN = new ConcurrentHashMap<>();

  private final FileDescriptor file;

  private ProtoFile(FileDescriptor file) {
    this.file = file;
  }

  /**
   * Parses a file, and links it to its imports.
   *
   * @param text the file, or its descriptor in Base64, as some clients register it
   * @param imports by the names that it imports them by. The well-known ones need not be there.
   * @throws IllegalArgumentException if it is not valid
   */
  public static ProtoFile parse(String name, String text, Map<String, ProtoFile> imports) {
    try {
      return link(
          name,
          text.matches("[\\w+/]++=*+")
              ? FileDescriptorProto.parseFrom(Base64.getDecoder().decode(text))
              : ProtoText.parse(name, text),
          imports);
    } catch (InvalidProtocolBufferException | DescriptorValidationException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** An import that cannot be had is left out: most such only define options. */
  private static ProtoFile link(
      String name, FileDescriptorProto unlinked, Map<String, ProtoFile> imports)
      throws DescriptorValidationException {
    FileDescriptorProto.Builder own = unlinked.toBuilder().setName(name);
    own.clearDependency().clearPublicDependency().clearWeakDependency();
    own.clearExtension().clearService();
    List<FileDescriptor> found = new ArrayList<>();
    for (int i = 0; i < unlinked.getDependencyCount(); i++) {
      String wanted = unlinked.getDependency(i);
      ProtoFile imported = imports.containsKey(wanted) ? imports.get(wanted) : given(wanted);
      if (imported != null) {
        if (unlinked.getPublicDependencyList().contains(i)) {
          own.addPublicDependency(found.size());
        }
        own.addDependency(imported.file.getName());
        found.add(imported.file);
      }
    }
    return new ProtoFile(
        FileDescriptor.buildFrom(own.build(), found.toArray(FileDescriptor[]::new)));
  }

  /** A file that registries have built in, so that no reference names it. */
  private static @Nullable ProtoFile given(String name) {
    if (name.matches("confluent/types?/decimal\\.proto")) {
      return parse(name, DECIMAL, Map.of());
    }
    URL source =
        name.matches("google/(protobuf|type)/\\w+\\.proto")
            ? ProtoFile.class.getResource("/" + name)
            : null;
    if (source != null && !GIVEN.containsKey(name)) {
      GIVEN.put(name, parse(name, Failable.get(() -> IOUtils.toString(source, UTF_8)), Map.of()));
    }
    return GIVEN.get(name);
  }

  /** Reads a record that opens with its message's indexes, or with its name as Apicurio has it. */
  public JsonNode read(ByteBuffer record) {
    return ProtobufTree.read(takeName(record).orElseGet(() -> takeIndexes(record)), record);
  }

  /** Reads a record whose message's indexes are in a header. */
  public JsonNode read(ByteBuffer indexes, ByteBuffer record) {
    return ProtobufTree.read(takeIndexes(indexes), record);
  }

  /** Reads a record of the message with that simple name; if that is empty, of the first. */
  public JsonNode read(String name, ByteBuffer record) {
    Descriptor message =
        name.isEmpty() ? at(file.getMessageTypes(), 0) : file.findMessageTypeByName(name);
    if (message == null) {
      throw noMessage();
    }
    return ProtobufTree.read(message, record);
  }

  /** A count, then a place at each level of nesting. A count of zero is the first message. */
  private Descriptor takeIndexes(ByteBuffer bytes) {
    CodedInputStream in = CodedInputStream.newInstance(bytes);
    try {
      int count = in.readSInt32();
      if (count < 0) {
        throw noMessage();
      }
      Descriptor message = at(file.getMessageTypes(), count == 0 ? 0 : in.readSInt32());
      for (int level = 1; level < count; level++) {
        message = nested(message, in.readSInt32());
      }
      bytes.position(bytes.position() + in.getTotalBytesRead());
      return message;
    } catch (IOException e) {
      throw noMessage();
    }
  }

  /** A length, then a message with the name as its first field. */
  private Optional<Descriptor> takeName(ByteBuffer bytes) {
    int at = bytes.position();
    int length = bytes.remaining() > 3 && bytes.get(at + 1) == '\n' ? bytes.get(at + 2) : 0;
    if (length <= 0 || bytes.get(at) != length + 2 || bytes.remaining() < length + 3) {
      return Optional.empty();
    }
    Descriptor message =
        file.findMessageTypeByName(UTF_8.decode(bytes.slice(at + 3, length)).toString());
    if (message != null) {
      bytes.position(at + 3 + length);
    }
    return Optional.ofNullable(message);
  }

  /** Confluent's Java client counts the messages in the text, and others count map entries too. */
  private static Descriptor nested(Descriptor outer, int index) {
    List<Descriptor> all = outer.getNestedTypes();
    List<Descriptor> written = all.stream().filter(one -> !ProtoText.isImplied(one)).toList();
    Descriptor message = at(index < written.size() ? written : all, index);
    if (ProtoText.isImplied(message)) {
      throw noMessage();
    }
    return message;
  }

  private static Descriptor at(List<Descriptor> messages, int index) {
    if (index < 0 || index >= messages.size()) {
      throw noMessage();
    }
    return messages.get(index);
  }

  private static RuntimeException noMessage() {
    return Faults.malformed("it names no message that its Protobuf schema has.");
  }

  /** Confluent's tags of each field that a record may have, by the field's full name. */
  public Map<String, Set<String>> tags() {
    Map<String, Set<String>> tags = new HashMap<>();
    Set<Descriptor> seen = new HashSet<>();
    Deque<Descriptor> left = new ArrayDeque<>(file.getMessageTypes());
    while (!left.isEmpty()) {
      Descriptor message = left.pop();
      if (seen.add(message)) {
        left.addAll(message.getNestedTypes());
        for (FieldDescriptor field : message.getFields()) {
          tags.put(field.getFullName(), ProtoText.tagsOf(field));
          if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
            left.add(field.getMessageType());
          }
        }
      }
    }
    return tags;
  }
}
