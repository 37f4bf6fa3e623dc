package io.promptrank.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Documents to put load on. */
record Texts(String name, List<String> all) {
  /** Seeded runs of the sample paragraphs, of each length in turn, give or take a quarter. */
  static Texts ofLengths(int count, int... words) throws IOException {
    List<String> paragraphs =
        new ArrayList<>(Files.readAllLines(Program.ROOT.resolve("load-tests/texts.txt")));
    Random random = new Random(words[0]);
    List<String> texts = new ArrayList<>();
    while (texts.size() < count) {
      Collections.shuffle(paragraphs, random);
      List<String> all = new ArrayList<>();
      int length = (int) (words[texts.size() % words.length] * (0.75 + random.nextDouble() / 2));
      while (all.size() < length) {
        paragraphs.forEach(paragraph -> all.addAll(List.of(paragraph.split(" "))));
      }
      texts.add(String.join(" ", all.subList(0, length)));
    }
    return new Texts(words[0] + " words", texts);
  }

  /** The {@code text} fields of a JSON Lines file. */
  static Texts in(Path file) throws IOException {
    try (MappingIterator<JsonNode> lines =
        new ObjectMapper().readerFor(JsonNode.class).readValues(file.toFile())) {
      return new Texts(
          String.valueOf(file.getFileName()),
          lines.readAll().stream().map(line -> line.required("text").asText()).toList());
    }
  }

  /** They start again after the last. */
  String get(int index) {
    return all.get(index % all.size());
  }
}
