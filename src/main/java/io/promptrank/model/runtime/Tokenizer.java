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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.Failable;

/** A model's own tokenizer. Thread-safe, and the only class that touches DJL. */
public final class Tokenizer implements AutoCloseable {
  static {
    // Left alone, DJL probes the cloud's metadata address and may download a CUDA library.
    System.getProperties().putIfAbsent("OPT_OUT_TRACKING", "true");
    System.getProperties().putIfAbsent("RUST_FLAVOR", "cpu");
  }

  /** Tokens, and where each starts and ends in UTF-16 units. Neighbours may share a character. */
  public record Subwords(int[] ids, int[] starts, int[] ends) {}

  private final Path file;
  private final CompletableFuture<HuggingFaceTokenizer> loading;
  private final Map<String, Integer> controlTokens = new HashMap<>();
  private final BitSet controlIds = new BitSet();
  private final int unknown;
  private final int size;

  /** The library takes a second to load a large vocabulary, which goes on beside the caller. */
  public Tokenizer(ModelFiles files) throws IOException {
    file = files.file("tokenizer.json");
    loading =
        CompletableFuture.supplyAsync(
            this::load, task -> new Thread(task, "promptrank-loader").start());
    JsonNode json;
    try {
      json = ModelFiles.outline(file, "vocab", "merges");
    } catch (IOException e) {
      close();
      throw e;
    }
    for (JsonNode token : json.path("added_tokens")) {
      controlTokens.put(token.path("content").asText(), token.path("id").asInt());
      controlIds.set(token.path("id").asInt());
    }
    JsonNode model = json.path("model");
    size = Math.max(model.path("vocab").asInt(), controlIds.length());
    // A tokenizer of bytes needs no unknown token, and names none, though its vocabulary has one.
    unknown =
        controlTokens.getOrDefault(
            model.path("unk_token").asText("<unk>"), model.path("unk_id").asInt());
  }

  private HuggingFaceTokenizer load() {
    return Failable.get(
        () ->
            HuggingFaceTokenizer.newInstance(
                file,
                Map.of("addSpecialTokens", "false", "truncation", "false", "padding", "false")));
  }

  /** Waits until it is loaded, and throws if it cannot be. */
  public void await() throws IOException {
    try {
      var unused = loading.join();
    } catch (CompletionException e) {
      throw new IOException(
          "%s cannot be loaded (%s). Fetch the model again."
              .formatted(file, ExceptionUtils.getRootCauseMessage(e)),
          e);
    }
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
    return idsOf(loading.join().encode(text));
  }

  /** The same tokens, with their places in the text. */
  public Subwords locate(String text) {
    Encoding encoding = loading.join().encode(text);
    // The library counts code points.
    int[] offsets =
        IntStream.rangeClosed(0, text.length())
            .filter(at -> at == text.length() || !Character.isLowSurrogate(text.charAt(at)))
            .toArray();
    CharSpan[] places = encoding.getCharTokenSpans();
    return new Subwords(
        idsOf(encoding),
        Arrays.stream(places).mapToInt(place -> offsets[place.getStart()]).toArray(),
        Arrays.stream(places).mapToInt(place -> offsets[place.getEnd()]).toArray());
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

  /** The ids of tokens such as {@code </s>}, by their spelling. */
  public Map<String, Integer> controlTokens() {
    return Map.copyOf(controlTokens);
  }

  @Override
  public void close() {
    var unused =
        loading.thenAccept(HuggingFaceTokenizer::close).exceptionally(failure -> null).join();
  }
}
