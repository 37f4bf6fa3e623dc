package io.promptrank.extract.language;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;

/**
 * Reads a tagged corpus: a gzipped file with a line for each word (the word, its Universal
 * Dependencies tag, its Penn tag, and 1 if a space follows, parted by tabs) and an empty line after
 * each sentence.
 */
final class Treebank {
  record Sentence(List<String> words, List<Tag> tags) {}

  private record Row(String word, Tag tag, boolean spaceAfter) {}

  private Treebank() {}

  static List<Sentence> read(Path file) throws IOException {
    String text;
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
    List<Sentence> sentences = new ArrayList<>();
    for (String lines : text.strip().split("\\R\\R+", -1)) {
      sentences.add(withCompoundsWhole(lines.lines().map(Treebank::row).toList()));
    }
    return sentences;
  }

  /** The corpus splits "self-driving" in three, and our text does not. */
  private static Sentence withCompoundsWhole(List<Row> rows) {
    Sentence sentence = new Sentence(new ArrayList<>(), new ArrayList<>());
    int at = 0;
    while (at < rows.size()) {
      int last = at;
      StringBuilder word = new StringBuilder(rows.get(at).word());
      while (last + 2 < rows.size() && !rows.get(last).spaceAfter() && joins(rows.get(last + 1))) {
        last += 2;
        word.append('-').append(rows.get(last).word());
      }
      Tag tag = rows.get(last).tag();
      if (last > at && !tag.isNoun() && last + 1 < rows.size()) {
        Tag next = rows.get(last + 1).tag();
        tag = next.isNoun() || next == Tag.ADJECTIVE ? Tag.ADJECTIVE : tag;
      }
      sentence.words().add(word.toString());
      sentence.tags().add(tag);
      at = last + 1;
    }
    return sentence;
  }

  private static boolean joins(Row row) {
    return row.word().equals("-") && !row.spaceAfter();
  }

  private static Row row(String line) {
    String[] cells = line.split("\t", -1);
    return new Row(cells[0].replace('’', '\''), Tag.of(cells[1], cells[2]), cells[3].equals("1"));
  }
}
