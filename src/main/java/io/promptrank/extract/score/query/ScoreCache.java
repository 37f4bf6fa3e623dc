package io.promptrank.extract.score.query;

import io.promptrank.model.store.ModelFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;

/** Keeps a model's answers in its cache, a file each, named by a hash of the question. */
public record ScoreCache(Path folder) implements Memo {

  /** {@code variant} names all that the numbers depend on, besides the model's files. */
  public static Memo of(ModelFiles files, String variant) throws IOException {
    return new ScoreCache(files.derived("scores-" + variant, empty -> {}));
  }

  @Override
  public float[] answer(List<int[]> question, Supplier<float[]> model) {
    Path file = folder.resolve(hash(question));
    try {
      // A power cut can leave a renamed file empty.
      if (Files.exists(file) && Files.size(file) > 0) {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
        float[] known = new float[bytes.remaining() / Float.BYTES];
        bytes.asFloatBuffer().get(known);
        return known;
      }
      float[] answer = model.get();
      ByteBuffer bytes = ByteBuffer.allocate(answer.length * Float.BYTES);
      bytes.asFloatBuffer().put(answer);
      Path part = Files.write(Files.createTempFile(folder, ".", ".part"), bytes.array());
      Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
      return answer;
    } catch (IOException e) {
      throw new UncheckedIOException(
          new IOException(
              "Scores cannot be kept in " + folder + ". Choose another --cache-dir.", e));
    }
  }

  private static String hash(List<int[]> question) {
    MessageDigest digest = DigestUtils.getSha256Digest();
    for (int[] part : question) {
      ByteBuffer bytes = ByteBuffer.allocate((part.length + 1) * Integer.BYTES);
      bytes.asIntBuffer().put(part.length).put(part);
      digest.update(bytes);
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
