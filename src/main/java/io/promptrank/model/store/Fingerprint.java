package io.promptrank.model.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Identifies a model folder without reading all of its weights.
 *
 * @param content a hash of names, sizes and samples, equal for every copy of the model
 * @param contentAndTimes also covers modification times, to catch an edit between the samples
 */
record Fingerprint(String content, String contentAndTimes) {
  private static final List<String> EXTENSIONS = List.of(".json", ".safetensors", ".onnx");
  private static final int SAMPLES = 256;
  private static final int SAMPLE_BYTES = 8192;

  static Fingerprint of(Path folder) throws IOException {
    MessageDigest digest = DigestUtils.getSha256Digest();
    StringBuilder times = new StringBuilder();
    List<Path> files = new ArrayList<>(modelFilesIn(folder));
    files.addAll(modelFilesIn(folder.resolve("onnx")));
    for (Path file : files) {
      digest.update((folder.relativize(file) + "\0" + Files.size(file) + "\0").getBytes(UTF_8));
      sample(file, digest);
      times.append(' ').append(Files.getLastModifiedTime(file).toMillis());
    }
    String content = HexFormat.of().formatHex(digest.digest());
    return new Fingerprint(
        content, HexFormat.of().formatHex(digest.digest((content + times).getBytes(UTF_8))));
  }

  private static List<Path> modelFilesIn(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(file -> EXTENSIONS.stream().anyMatch(file.toString()::endsWith))
          .filter(Files::isRegularFile)
          .sorted()
          .toList();
    }
  }

  /** Reads a small file whole, and evenly spaced blocks of a large one. */
  private static void sample(Path file, MessageDigest digest) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      long size = in.length();
      long step = Math.max(SAMPLE_BYTES, size / SAMPLES);
      byte[] block = new byte[SAMPLE_BYTES];
      for (long position = 0; position < size; position += step) {
        int length = (int) Math.min(SAMPLE_BYTES, size - position);
        in.seek(position);
        in.readFully(block, 0, length);
        digest.update(block, 0, length);
      }
    }
  }
}
