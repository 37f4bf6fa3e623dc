package io.promptrank.record.protobuf;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto.Label;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.MessageOptions;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.squareup.wire.Syntax;
import com.squareup.wire.schema.Field;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.ProtoType;
import com.squareup.wire.schema.internal.parser.EnumElement;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.OneOfElement;
import com.squareup.wire.schema.internal.parser.OptionElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.ProtoParser;
import com.squareup.wire.schema.internal.parser.TypeElement;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the text of a .proto file into a descriptor, with what reading needs. Wire's own linker
 * would want every import, even those that only define options.
 */
final class ProtoText {
  private static final String FIELD_META = "confluent.field_meta";
  private static final String ENTRY = "_MapEntry";

  private ProtoText() {}

  static FileDescriptorProto parse(String name, String text) {
    ProtoFileElement parsed = ProtoParser.Companion.parse(Location.get(name), text);
    FileDescriptorProto.Builder file = FileDescriptorProto.newBuilder();
    file.setSyntax(parsed.getSyntax() == Syntax.PROTO_3 ? "proto3" : "proto2");
    if (parsed.getPackageName() != null) {
      file.setPackage(parsed.getPackageName());
    }
    for (String exported : parsed.getPublicImports()) {
      file.addPublicDependency(file.getDependencyCount()).addDependency(exported);
    }
    return file.addAllDependency(parsed.getImports())
        .addAllDependency(parsed.getWeakImports())
        .addAllMessageType(messages(parsed.getTypes()))
        .addAllEnumType(enums(parsed.getTypes()))
        .build();
  }

  /** The tags that Confluent's rules choose a field by. */
  static Set<String> tagsOf(FieldDescriptor field) {
    return field.getOptions().getUninterpretedOptionList().stream()
        .map(option -> option.getIdentifierValue())
        .collect(Collectors.toSet());
  }

  /** Whether a message was made for a {@code map<>} field, and is not in the text. */
  static boolean isImplied(Descriptor message) {
    return message.getName().endsWith(ENTRY);
  }

  private static List<DescriptorProto> messages(List<TypeElement> types) {
    return only(MessageElement.class, types).map(ProtoText::message).toList();
  }

  private static List<EnumDescriptorProto> enums(List<TypeElement> types) {
    return only(EnumElement.class, types).map(ProtoText::enumeration).toList();
  }

  private static <T> Stream<T> only(Class<T> kind, List<TypeElement> types) {
    return types.stream().filter(kind::isInstance).map(kind::cast);
  }

  private static EnumDescriptorProto enumeration(EnumElement parsed) {
    EnumDescriptorProto.Builder type = EnumDescriptorProto.newBuilder().setName(parsed.getName());
    parsed
        .getConstants()
        .forEach(one -> type.addValueBuilder().setName(one.getName()).setNumber(one.getTag()));
    return type.build();
  }

  private static DescriptorProto message(MessageElement parsed) {
    DescriptorProto.Builder message =
        DescriptorProto.newBuilder()
            .setName(parsed.getName())
            .addAllNestedType(nested(parsed))
            .addAllEnumType(enums(parsed.getNestedTypes()));
    // Confluent's registry may spell a map out as a list of such entries.
    message
        .getOptionsBuilder()
        .setMapEntry(parsed.getOptions().stream().anyMatch(ProtoText::marksEntry));
    for (FieldElement field : parsed.getFields()) {
      if (field.getLabel() == Field.Label.OPTIONAL) {
        // This is how a descriptor says that a field may be absent.
        addChoice(message, "optional_" + field.getName(), List.of(field));
      } else {
        message.addField(field(field));
      }
    }
    for (OneOfElement choice : parsed.getOneOfs()) {
      addChoice(message, choice.getName(), choice.getFields());
    }
    return message.build();
  }

  private static boolean marksEntry(OptionElement option) {
    return option.getName().equals("map_entry") && option.getValue().equals("true");
  }

  private static void addChoice(
      DescriptorProto.Builder message, String name, List<FieldElement> fields) {
    int index = message.getOneofDeclCount();
    message.addOneofDeclBuilder().setName(name);
    fields.forEach(field -> message.addField(field(field).setOneofIndex(index)));
  }

  private static FieldDescriptorProto.Builder field(FieldElement parsed) {
    ProtoType type = ProtoType.get(parsed.getType());
    FieldDescriptorProto.Builder field =
        typed(
            parsed.getName(),
            parsed.getTag(),
            type.isMap() ? ProtoType.get(parsed.getName() + ENTRY) : type);
    if (type.isMap() || parsed.getLabel() == Field.Label.REPEATED) {
      field.setLabel(Label.LABEL_REPEATED);
    }
    if (parsed.getDefaultValue() != null && !type.equals(ProtoType.BYTES)) {
      field.setDefaultValue(parsed.getDefaultValue());
    }
    parsed.getOptions().stream()
        .filter(option -> option.getName().endsWith(FIELD_META))
        .flatMap(ProtoText::tagsIn)
        .forEach(
            tag ->
                field.getOptionsBuilder().addUninterpretedOptionBuilder().setIdentifierValue(tag));
    return field;
  }

  /** With each map's entry where its field stands, as Google's compiler has it. */
  private static Collection<DescriptorProto> nested(MessageElement parsed) {
    Map<Location, DescriptorProto> nested =
        new TreeMap<>(comparingInt(Location::getLine).thenComparingInt(Location::getColumn));
    only(MessageElement.class, parsed.getNestedTypes())
        .forEach(message -> nested.put(message.getLocation(), message(message)));
    parsed.getFields().stream()
        .filter(field -> ProtoType.get(field.getType()).isMap())
        .forEach(map -> nested.put(map.getLocation(), entry(map)));
    return nested.values();
  }

  private static DescriptorProto entry(FieldElement map) {
    ProtoType type = ProtoType.get(map.getType());
    return DescriptorProto.newBuilder()
        .setName(map.getName() + ENTRY)
        .addField(typed("key", 1, requireNonNull(type.getKeyType())))
        .addField(typed("value", 2, requireNonNull(type.getValueType())))
        .setOptions(MessageOptions.newBuilder().setMapEntry(true))
        .build();
  }

  private static FieldDescriptorProto.Builder typed(String name, int number, ProtoType type) {
    FieldDescriptorProto.Builder field =
        FieldDescriptorProto.newBuilder().setName(name).setNumber(number);
    return type.isScalar()
        ? field.setType(
            FieldDescriptorProto.Type.valueOf("TYPE_" + type.toString().toUpperCase(Locale.ROOT)))
        : field.setTypeName(type.toString());
  }

  /** As {@code (option).tags = "A"}, or as {@code (option) = {tags: ["A", "B"]}}. */
  private static Stream<String> tagsIn(OptionElement option) {
    if (option.getValue() instanceof OptionElement part) {
      return part.getName().equals("tags") ? words(part.getValue()) : Stream.empty();
    }
    return option.getValue() instanceof Map<?, ?> parts ? words(parts.get("tags")) : Stream.empty();
  }

  private static Stream<String> words(@Nullable Object value) {
    return value instanceof List<?> list
        ? list.stream().flatMap(ProtoText::words)
        : Stream.ofNullable(value).map(Object::toString);
  }
}
