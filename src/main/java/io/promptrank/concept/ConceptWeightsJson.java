package io.promptrank.concept;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Floats;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The file of {@link ConceptWeights}. It names concepts by id, so the taxonomy may change after it.
 */
public final class ConceptWeightsJson {
  private static final Logger LOG = LoggerFactory.getLogger(ConceptWeightsJson.class);
  private static final String KIND = "concepts";
  private static final int FORMAT = 1;
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
          .build();

  /** {@code weights} has a number for the sum and for each unit, by clue and for the bias. */
  private record Stored(
      String kind,
      int format,
      boolean byMeaning,
      double floor,
      Map<String, float[]> weights,
      float[] outputs,
      List<StoredPrecedent> documents) {}

  private record StoredPrecedent(
      List<String> concepts, List<String> found, byte[] terms, byte[] counts, byte[] meaning) {}

  private ConceptWeightsJson() {}

  private static List<String> columns() {
    return Stream.concat(
            Arrays.stream(Clue.values()).map(clue -> clue.name().toLowerCase(Locale.ROOT)),
            Stream.of("bias"))
        .toList();
  }

  public static String write(ConceptWeights own, Taxonomy taxonomy) {
    float[][] rows = own.network().rows();
    Map<String, float[]> weights = new LinkedHashMap<>();
    for (String name : columns()) {
      int column = weights.size();
      weights.put(name, Floats.toArray(Arrays.stream(rows).map(row -> row[column]).toList()));
    }
    Function<int[], List<String>> ids =
        concepts ->
            Arrays.stream(concepts).mapToObj(concept -> taxonomy.get(concept).id()).toList();
    List<StoredPrecedent> documents = new ArrayList<>();
    for (Precedent one : own.precedents() == null ? List.<Precedent>of() : own.precedents().all()) {
      ByteBuffer terms = ByteBuffer.allocate(one.terms().length * Integer.BYTES);
      terms.asIntBuffer().put(one.terms());
      documents.add(
          new StoredPrecedent(
              ids.apply(one.concepts()),
              ids.apply(one.found()),
              terms.array(),
              one.counts(),
              one.meaning()));
    }
    Stored stored =
        new Stored(
            KIND,
            FORMAT,
            own.byMeaning(),
            own.floor(),
            weights,
            own.network().outputs(),
            documents);
    return Failable.get(() -> MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(stored));
  }

  /** {@code name} is for messages. */
  public static ConceptWeights read(String json, String name, Taxonomy taxonomy)
      throws IOException {
    String refusal =
        name + " is no whole file of concept weights. Make one with: promptrank fit --taxonomy";
    try {
      Stored stored = MAPPER.readValue(json, Stored.class);
      if (stored == null
          || !stored.kind().equals(KIND)
          || stored.format() != FORMAT
          || !stored.weights().keySet().equals(Set.copyOf(columns()))
          || stored.weights().values().stream()
              .anyMatch(column -> column.length != stored.outputs().length + 1)
          || stored.documents().stream()
              .anyMatch(one -> one.terms().length != Integer.BYTES * one.counts().length)) {
        throw new IOException(refusal);
      }
      float[][] rows = new float[stored.outputs().length + 1][];
      Arrays.setAll(
          rows,
          row ->
              Floats.toArray(
                  columns().stream()
                      .map(column -> requireNonNull(stored.weights().get(column))[row])
                      .toList()));
      return new ConceptWeights(
          stored.byMeaning(),
          new Network(rows, stored.outputs()),
          stored.floor(),
          stored.documents().isEmpty() ? null : precedents(stored.documents(), name, taxonomy),
          Hashing.crc32c().hashUnencodedChars(json).toString());
    } catch (JsonProcessingException e) {
      throw new IOException(refusal, e);
    }
  }

  private static Precedents precedents(
      List<StoredPrecedent> documents, String name, Taxonomy taxonomy) throws IOException {
    List<String> used =
        documents.stream().flatMap(one -> one.concepts().stream()).distinct().toList();
    long gone = used.stream().filter(id -> taxonomy.indexOf(id) < 0).count();
    if (2 * gone > used.size()) {
      throw new IOException(
          name
              + " was fitted to another taxonomy: this one lacks "
              + gone
              + " of its "
              + used.size()
              + " concepts. Fit it again.");
    } else if (gone > 0) {
      LOG.warn(
          "{} knows concepts that the taxonomy lacks, and they are passed over: {}.", name, gone);
    }
    Function<List<String>, int[]> indexes =
        ids -> ids.stream().mapToInt(taxonomy::indexOf).filter(index -> index >= 0).toArray();
    List<Precedent> all = new ArrayList<>();
    for (StoredPrecedent one : documents) {
      int[] terms = new int[one.counts().length];
      ByteBuffer.wrap(one.terms()).asIntBuffer().get(terms);
      all.add(
          new Precedent(
              terms,
              one.counts(),
              one.meaning(),
              indexes.apply(one.concepts()),
              indexes.apply(one.found())));
    }
    return new Precedents(all, taxonomy.size());
  }
}
