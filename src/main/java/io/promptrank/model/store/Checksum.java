package io.promptrank.model.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Response;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** A file's hash as the hub gives it: SHA-256 for large files, git's blob id for the others. */
record Checksum(String hex) {
  private static final int GIT_ID_LENGTH = 40;
  private static final Pattern ETAG = Pattern.compile("\"?([0-9a-f]{64}|[0-9a-f]{40})\"?");

  /**
   * The one that the hub declared, before any redirect to a store. An ETag is a checksum only
   * beside the hub's own headers: other servers make up their own.
   */
  static Optional<Checksum> declaredIn(Response response, Hub hub) {
    Response prior = response.priorResponse();
    Optional<Checksum> earlier = prior == null ? Optional.empty() : declaredIn(prior, hub);
    if (earlier.isPresent() || !hub.isOriginOf(response.request())) {
      return earlier;
    }
    boolean fromRepository = response.isSuccessful() && response.header("X-Repo-Commit") != null;
    return fromEtag(response.header("X-Linked-ETag"))
        .or(() -> fromEtag(fromRepository ? response.header("ETag") : null));
  }

  static Optional<Checksum> fromEtag(@Nullable String etag) {
    Matcher matcher = ETAG.matcher(etag == null ? "" : etag);
    return matcher.matches() ? Optional.of(new Checksum(matcher.group(1))) : Optional.empty();
  }

  boolean matches(Path file) throws IOException {
    boolean gitId = hex.length() == GIT_ID_LENGTH;
    MessageDigest digest = gitId ? DigestUtils.getSha1Digest() : DigestUtils.getSha256Digest();
    if (gitId) {
      digest.update(("blob " + Files.size(file) + "\0").getBytes(US_ASCII));
    }
    return HexFormat.of().formatHex(DigestUtils.digest(digest, file)).equals(hex);
  }
}
