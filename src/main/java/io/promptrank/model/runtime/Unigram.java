package io.promptrank.model.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import com.ibm.icu.util.BytesTrie;
import com.ibm.icu.util.CharsTrie;
import com.ibm.icu.util.CharsTrieBuilder;
import com.ibm.icu.util.StringTrieBuilder;
import io.promptrank.model.runtime.Tokenizer.Subwords;
import io.promptrank.model.store.ModelFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Joins letters into a unigram vocabulary's likeliest subwords. The tokenizer library takes over a
 * second and 300 MB to load 250,000 subwords, so it gets the letters alone, and still normalises
 * the text and keeps its offsets. Thread-safe.
 */
final class Unigram {
  /** The cached folder: raise its number with any change to the files. */
  static final String FOLDER = "subwords-v2";

  /** The model's tokenizer.json, without its subwords of several letters. */
  static final String LETTERS = "letters.json";

  /** Each subword's log-probability, a trie of their ids, the count of subwords and a checksum. */
  private static final String SUBWORDS = "subwords.bin";

  private static final char WORD_START = '▁';

  private final FloatBuffer scores;
  private final String trie;

  Unigram(Path folder) throws IOException {
    Path file = folder.resolve(SUBWORDS);
    ByteBuffer bytes = ByteBuffer.wrap(Files.exists(file) ? Files.readAllBytes(file) : new byte[0]);
    int end = bytes.limit() - 2 * Integer.BYTES;
    if (end < 0 || bytes.getInt(end + Integer.BYTES) != checksum(bytes)) {
      throw new IOException(file + " is missing or damaged. " + Loading.REMAKE);
    }
    int count = bytes.getInt(end);
    scores = FloatBuffer.allocate(count).put(bytes.asFloatBuffer().limit(count));
    trie = bytes.position(count * Float.BYTES).limit(end).asCharBuffer().toString();
  }

  /** Of all but the last four bytes, which hold it. */
  private static int checksum(ByteBuffer bytes) {
    return Hashing.crc32c()
        .hashBytes(bytes.duplicate().position(0).limit(bytes.capacity() - Integer.BYTES))
        .asInt();
  }

  static void write(Path tokenizer, Path folder) throws IOException {
    JsonNode json = ModelFiles.json(tokenizer);
    JsonNode model = json.path("model");
    JsonNode vocabulary = model.path("vocab");
    List<JsonNode> added = json.path("added_tokens").valueStream().toList();
    List<String> controls = added.stream().map(token -> token.path("content").asText()).toList();
    if (!model.path("type").asText().equals("Unigram")
        || model.path("byte_fallback").asBoolean()
        || added.stream().anyMatch(token -> !vocabulary.has(token.path("id").asInt()))) {
      throw unlike(tokenizer);
    }
    ArrayNode letters = ((ObjectNode) model).putArray("vocab");
    CharsTrieBuilder subwords = new CharsTrieBuilder();
    FloatBuffer scores = FloatBuffer.allocate(vocabulary.size());
    BitSet unspellable = new BitSet();
    BitSet single = new BitSet();
    for (JsonNode entry : vocabulary) {
      String subword = entry.path(0).asText();
      if (controls.contains(subword)) {
        ((ObjectNode) added.get(controls.indexOf(subword))).put("id", letters.size());
        letters.add(entry);
      } else if (subword.lastIndexOf(WORD_START) > 0) {
        throw unlike(tokenizer);
      } else {
        subwords.add(subword, scores.position());
        subword.codePoints().forEach(unspellable::set);
        if (subword.codePointCount(0, subword.length()) == 1) {
          single.set(subword.codePointAt(0));
          letters.add(entry);
        }
      }
      scores.put(entry.path(1).floatValue());
    }
    unspellable.andNot(single);
    int unknown = model.path("unk_id").asInt();
    if (!unspellable.isEmpty() || !letters.path(unknown).equals(vocabulary.path(unknown))) {
      throw unlike(tokenizer);
    }
    Files.writeString(folder.resolve(LETTERS), json.toString());
    String trie = subwords.buildCharSequence(StringTrieBuilder.Option.FAST).toString();
    int trieStart = scores.limit() * Float.BYTES;
    int end = trieStart + trie.length() * Character.BYTES;
    ByteBuffer bytes = ByteBuffer.allocate(end + 2 * Integer.BYTES);
    bytes.asFloatBuffer().put(scores.array());
    bytes.position(trieStart).asCharBuffer().put(trie);
    bytes.position(end).putInt(scores.limit()).putInt(checksum(bytes));
    Files.write(folder.resolve(SUBWORDS), bytes.array());
  }

  private static IOException unlike(Path tokenizer) {
    return new IOException(
        tokenizer + " is not like XLM-R's, which the span model reads. Take it from the encoder.");
  }

  int size() {
    return scores.limit();
  }

  /**
   * Viterbi's search. Among equally likely cuts, the last subword is the longest, as in the
   * library.
   *
   * @param spellings of each of the letters
   * @param unknown the id of a letter that stays as it is
   */
  Subwords join(Subwords letters, String[] spellings, int unknown) {
    int count = spellings.length;
    double[] best = new double[count + 1];
    Arrays.fill(best, 1, best.length, Double.NEGATIVE_INFINITY);
    int[] firstLetter = new int[count + 1];
    int[] id = new int[count + 1];
    CharsTrie walk = new CharsTrie(trie, 0);
    for (int from = 0; from < count; from++) {
      if (letters.ids()[from] == unknown) {
        best[from + 1] = best[from];
        firstLetter[from + 1] = from;
        id[from + 1] = unknown;
      }
      walk.reset();
      BytesTrie.Result step = BytesTrie.Result.NO_VALUE;
      for (int at = from; step.hasNext() && at < count && letters.ids()[at] != unknown; at++) {
        step = walk.nextForCodePoint(spellings[at].codePointAt(0));
        if (step.hasValue() && best[from] + scores.get(walk.getValue()) > best[at + 1]) {
          best[at + 1] = best[from] + scores.get(walk.getValue());
          firstLetter[at + 1] = from;
          id[at + 1] = walk.getValue();
        }
      }
    }
    int size = 0;
    for (int end = count; end > 0; end = firstLetter[end]) {
      size++;
    }
    Subwords joined = new Subwords(new int[size], new int[size], new int[size]);
    for (int end = count; end > 0; end = firstLetter[end]) {
      joined.ids()[--size] = id[end];
      joined.starts()[size] = letters.starts()[firstLetter[end]];
      joined.ends()[size] = letters.ends()[end - 1];
    }
    return joined;
  }
}
