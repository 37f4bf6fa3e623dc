package io.promptrank.record.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.record.input.TextFile;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a schema registry. Files of secrets are read at each request, so they may rotate.
 *
 * @param url it may have a path, and a user and password
 * @param cluster Confluent Cloud's id of the registry, for a login by OAuth
 * @param identityPool the pool that such a login belongs to
 * @param readOnly whether never to register a schema
 */
public record RegistrySettings(
    String url,
    @Nullable String user,
    @Nullable Path passwordFile,
    @Nullable Path tokenFile,
    @Nullable String cluster,
    @Nullable String identityPool,
    RegistryTls tls,
    boolean readOnly) {
  private static final String WORD = "[!-~]+";

  public RegistrySettings {
    // No message shows the URL, which may hold a password.
    int ways =
        (parse(url).getUserInfo() != null ? 1 : 0)
            + (user != null ? 1 : 0)
            + (tokenFile != null ? 1 : 0);
    if (ways > 1) {
      throw new IllegalArgumentException(
          "Give the schema registry one of: a user in its URL, --schema-registry-user, --schema-registry-token-file");
    }
    if ((user == null) != (passwordFile == null)) {
      throw new IllegalArgumentException(
          "--schema-registry-user and --schema-registry-password-file go together");
    }
    if (!Stream.of(cluster, identityPool).allMatch(id -> id == null || id.matches(WORD))) {
      throw new IllegalArgumentException(
          "--schema-registry-cluster and --schema-registry-identity-pool take ids, such as lsrc-a1b2 and pool-c3d4");
    }
  }

  /** With no login but that in the URL. */
  public static RegistrySettings of(String url) {
    return new RegistrySettings(url, null, null, null, null, null, RegistryTls.DEFAULT, false);
  }

  private static URI parse(String url) {
    String wrong =
        "--schema-registry takes one URL, such as https://registry:8081, with any signs in a password percent-encoded";
    try {
      URI uri = new URI(url.strip());
      if (uri.getHost() == null
          || !String.valueOf(uri.getScheme()).matches("(?i)https?")
          || uri.getRawQuery() != null
          || uri.getRawFragment() != null) {
        throw new IllegalArgumentException(wrong);
      }
      return uri;
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(wrong);
    }
  }

  /** The URL without credentials or a closing slash. */
  String base() {
    URI uri = parse(url);
    return uri.getScheme()
        + "://"
        + uri.getHost()
        + (uri.getPort() < 0 ? "" : ":" + uri.getPort())
        + uri.getRawPath().replaceFirst("/+$", "");
  }

  /** The headers that say who asks. */
  Map<String, String> login() throws IOException {
    Map<String, String> headers = new HashMap<>();
    authorization().ifPresent(value -> headers.put("Authorization", value));
    if (cluster != null) {
      headers.put("target-sr-cluster", cluster);
    }
    if (identityPool != null) {
      headers.put("Confluent-Identity-Pool-Id", identityPool);
    }
    return headers;
  }

  private Optional<String> authorization() throws IOException {
    if (tokenFile != null) {
      String token = secret(tokenFile).strip();
      if (!token.matches(WORD)) {
        throw new IOException(tokenFile + ": not a token, which is one word of ASCII.");
      }
      return Optional.of("Bearer " + token);
    }
    String pair =
        passwordFile == null ? parse(url).getUserInfo() : user + ":" + secret(passwordFile);
    return Optional.ofNullable(pair)
        .map(own -> "Basic " + Base64.getEncoder().encodeToString(own.getBytes(UTF_8)));
  }

  static String secret(Path file) throws IOException {
    return TextFile.read(file).replaceAll("[\\r\\n]+$", "");
  }

  @Override
  public String toString() {
    return base();
  }
}
