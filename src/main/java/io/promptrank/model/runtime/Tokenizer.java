package io.promptrank.model.runtime;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.djl.huggingface.tokenizers.jni.CharSpan;
import ai.djl.huggingface.tokenizers.jni.LibUtils;
import ai.djl.util.Utils;
import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.model.store.ModelFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A model's own tokenizer. Thread-safe, and the only class that touches DJL. */
public final class Tokenizer implements AutoCloseable {
  static {
    // Left alone, DJL probes the cloud's metadata address and may download a CUDA library.
    System.getProperties().putIfAbsent("OPT_OUT_TRACKING", "true");
    System.getProperties().putIfAbsent("RUST_FLAVOR", "cpu");
  }

  /** Tokens, and where each starts and ends in UTF-16 units. Neighbours may share a character. */
  public record Subwords(int[] ids, int[] starts, int[] ends) {}

  private static final String FILE = "tokenizer.json";

  /** Null where the library has the whole vocabulary. */
  private final @Nullable Unigram unigram;

  private final Loading<HuggingFaceTokenizer> loading;
  private final Map<String, Integer> controlTokens = new HashMap<>();
  private final BitSet controlIds = new BitSet();
  private final int unknown;
  private final int size;

  /** The library's loading goes on beside the caller. */
  public Tokenizer(ModelFiles files) throws IOException {
    this(files.file(FILE), null);
  }

  /** The same tokens for XLM-R's large vocabulary, in a fraction of the start and the memory. */
  public static Tokenizer multilingual(ModelFiles files) throws IOException {
    Path whole = files.file(FILE);
    Path folder = files.derived(Unigram.FOLDER, into -> Unigram.write(whole, into));
    return new Tokenizer(folder.resolve(Unigram.LETTERS), new Unigram(folder));
  }

  private Tokenizer(Path file, @Nullable Unigram unigram) throws IOException {
    this.unigram = unigram;
    Map<String, String> asGiven =
        Map.of("addSpecialTokens", "false", "truncation", "false", "padding", "false");
    loading =
        new Loading<>(
            file,
            unigram == null ? "Fetch the model again." : Loading.REMAKE,
            () -> HuggingFaceTokenizer.newInstance(file, asGiven));
    JsonNode json;
    try {
      json = ModelFiles.outline(file, "vocab", "merges");
    } catch (IOException e) {
      close();
      throw unigram == null ? e : new IOException(file + " is damaged. " + Loading.REMAKE, e);
    }
    for (JsonNode token : json.path("added_tokens")) {
      controlTokens.put(token.path("content").asText(), token.path("id").asInt());
      controlIds.set(token.path("id").asInt());
    }
    JsonNode model = json.path("model");
    size =
        unigram != null
            ? unigram.size()
            : Math.max(model.path("vocab").asInt(), controlIds.length());
    // A tokenizer of bytes needs no unknown token, and names none, though its vocabulary has one.
    unknown =
        controlTokens.getOrDefault(
            model.path("unk_token").asText("<unk>"), model.path("unk_id").asInt());
  }

  /** Waits until it is loaded, and throws if it cannot be. */
  public void await() throws IOException {
    var unused = loading.await();
  }

  static void loadLibrary() throws IOException {
    // Where DJL cannot make this folder, it logs a stack trace and throws without the cause.
    Path cache = Utils.getEngineCacheDir("tokenizers");
    if (!Files.isDirectory(cache)) {
      Files.createDirectories(cache);
    }
    LibUtils.checkStatus();
  }

  /** The tokens of plain text. Text that spells a control token gives the unknown token. */
  public int[] encode(String text) {
    Encoding encoding = loading.get().encode(text);
    int[] ids = idsOf(encoding);
    int[] nowhere = new int[ids.length];
    return joined(new Subwords(ids, nowhere, nowhere), encoding).ids();
  }

  /** The same tokens, with their places in the text. */
  public Subwords locate(String text) {
    Encoding encoding = loading.get().encode(text);
    // The library counts code points.
    int[] offsets =
        IntStream.rangeClosed(0, text.length())
            .filter(at -> at == text.length() || !Character.isLowSurrogate(text.charAt(at)))
            .toArray();
    CharSpan[] places = encoding.getCharTokenSpans();
    Subwords found =
        new Subwords(
            idsOf(encoding),
            Arrays.stream(places).mapToInt(place -> offsets[place.getStart()]).toArray(),
            Arrays.stream(places).mapToInt(place -> offsets[place.getEnd()]).toArray());
    return joined(found, encoding);
  }

  private Subwords joined(Subwords found, Encoding encoding) {
    return unigram == null ? found : unigram.join(found, encoding.getTokens(), unknown);
  }

  public boolean isUnknown(int token) {
    return token == unknown;
  }

  private int[] idsOf(Encoding encoding) {
    return Arrays.stream(encoding.getIds())
        .mapToInt(id -> controlIds.get((int) id) ? unknown : (int) id)
        .toArray();
  }

  /** How many tokens it has. */
  public int size() {
    return size;
  }

  /** The ids of tokens such as {@code </s>}, by their spelling. Not for {@link #multilingual}. */
  public Map<String, Integer> controlTokens() {
    return Map.copyOf(controlTokens);
  }

  @Override
  public void close() {
    loading.close(HuggingFaceTokenizer::close);
  }
}
