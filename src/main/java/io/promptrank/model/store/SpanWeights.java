package io.promptrank.model.store;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * What training added to an encoder to make a span model: ours, or those that the trainer put in
 * the encoder's folder.
 */
public final class SpanWeights {
  /** The encoder that ours were trained on. */
  public static final String BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

  private static final String FILE = "spans.safetensors";

  /** Any further training of an encoder changes this tensor, so its hash tells one from another. */
  private static final String TELLTALE = "encoder.layer.0.output.dense.weight";

  private final ByteSource bytes;
  private final String encoder;
  private final String checksum;

  public SpanWeights(ModelFiles encoder) throws IOException {
    Path own = encoder.place(FILE);
    this.bytes =
        Files.exists(own)
            ? MoreFiles.asByteSource(own)
            : Resources.asByteSource(SpanWeights.class.getResource(FILE));
    this.encoder = encoder.label();
    this.checksum = bytes.hash(Hashing.crc32c()).toString();
  }

  /** How many of the encoder's layers they use. */
  public int layers() throws IOException {
    return NumberUtils.toInt(Safetensors.metadata(bytes, "layers"), Integer.MAX_VALUE);
  }

  public String checksum() {
    return checksum;
  }

  /**
   * Copies them into a folder, and opens the copy.
   *
   * @throws ModelUnavailableException if they were trained on another encoder than {@code base}
   */
  public Checkpoint openIn(Path folder, Checkpoint base) throws IOException {
    String hash = hashOf(base.matrix(TELLTALE));
    bytes.copyTo(MoreFiles.asByteSink(folder.resolve(FILE)));
    Checkpoint weights = Checkpoint.of(folder.resolve(FILE), FILE + " for " + encoder);
    if (!weights.metadata("base").equals(hash)) {
      weights.close();
      throw new ModelUnavailableException(
          "The span model's weights were trained on another encoder than %s. Give --encoder a copy of %s, or a folder that the trainer made.",
          encoder, BASE);
    }
    return weights;
  }

  private static String hashOf(Matrix matrix) throws IOException {
    Hasher hash = Hashing.sha256().newHasher();
    for (int row = 0; row < matrix.rows(); row++) {
      for (float weight : matrix.row(row)) {
        hash.putFloat(weight);
      }
    }
    return hash.hash().toString();
  }
}
