package io.promptrank.model;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file's hash as the hub gives it: SHA-256 for large files, git's blob id for the others. */
record Checksum(String hex) {
  private static final int GIT_ID_LENGTH = 40;
  private static final Pattern ETAG = Pattern.compile("\"?([0-9a-f]{64}|[0-9a-f]{40})\"?");

  static Optional<Checksum> fromEtag(@Nullable String etag) {
    Matcher matcher = ETAG.matcher(etag == null ? "" : etag);
    return matcher.matches() ? Optional.of(new Checksum(matcher.group(1))) : Optional.empty();
  }

  boolean matches(Path file) throws IOException {
    boolean gitId = hex.length() == GIT_ID_LENGTH;
    MessageDigest digest = digest(gitId ? "SHA-1" : "SHA-256");
    if (gitId) {
      digest.update(("blob " + Files.size(file) + "\0").getBytes(US_ASCII));
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] buffer = new byte[1 << 16];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        digest.update(buffer, 0, count);
      }
    }
    return HexFormat.of().formatHex(digest.digest()).equals(hex);
  }

  static MessageDigest digest(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has " + algorithm, e);
    }
  }
}
