package io.promptrank.model;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one GET, after its redirects.
 *
 * <p>This uses HttpURLConnection because its read timeout covers the body; HttpClient's does not.
 */
final class HubResponse implements AutoCloseable {
  private static final int MAX_REDIRECTS = 10;

  private final HttpURLConnection connection;
  private final int status;
  private final Optional<Checksum> checksum;

  private HubResponse(HttpURLConnection connection, int status, Optional<Checksum> checksum) {
    this.connection = connection;
    this.status = status;
    this.checksum = checksum;
  }

  /** Asks for the bytes from {@code offset} on. Only the first address's origin sees the token. */
  static HubResponse get(URI address, String token, long offset, Duration silence)
      throws TransferException {
    URI current = address;
    Optional<Checksum> checksum = Optional.empty();
    for (int hop = 0; hop <= MAX_REDIRECTS; hop++) {
      boolean atHub = sameOrigin(address, current);
      HubResponse response = send(current, atHub ? token : "", offset, silence);
      if (checksum.isEmpty() && atHub) {
        checksum = response.declaredChecksum();
      }
      String location = response.header("Location");
      if (response.status / 100 != 3 || location == null) {
        return new HubResponse(response.connection, response.status, checksum);
      }
      response.close();
      current = redirected(current, location);
    }
    throw new TransferException("too many redirects");
  }

  private static HubResponse send(URI address, String token, long offset, Duration silence)
      throws TransferException {
    HttpURLConnection connection = null;
    try {
      connection = (HttpURLConnection) address.toURL().openConnection();
      connection.setInstanceFollowRedirects(false);
      connection.setConnectTimeout((int) silence.toMillis());
      connection.setReadTimeout((int) silence.toMillis());
      connection.setRequestProperty("User-Agent", "promptrank");
      connection.setRequestProperty("Accept", "*/*");
      connection.setRequestProperty("Accept-Encoding", "identity");
      if (!token.isEmpty()) {
        connection.setRequestProperty("Authorization", "Bearer " + token);
      }
      if (offset > 0) {
        connection.setRequestProperty("Range", "bytes=" + offset + "-");
      }
      return new HubResponse(connection, connection.getResponseCode(), Optional.empty());
    } catch (IOException e) {
      if (connection != null) {
        connection.disconnect();
      }
      throw new TransferException(e);
    }
  }

  private static URI redirected(URI from, String location) throws TransferException {
    URI to;
    try {
      to = from.resolve(location);
    } catch (IllegalArgumentException e) {
      // The address is left out: it may carry a signature.
      throw new TransferException("a redirect to a malformed address");
    }
    boolean allowed = "https".equals(to.getScheme()) || from.getScheme().equals(to.getScheme());
    if (!allowed || to.getHost() == null) {
      throw new TransferException("a redirect to an address that is not https");
    }
    return to;
  }

  private static boolean sameOrigin(URI a, URI b) {
    return a.getScheme().equals(b.getScheme())
        && a.getHost().equalsIgnoreCase(b.getHost())
        && a.getPort() == b.getPort();
  }

  /** An ETag is a checksum only beside the hub's own headers: other servers make up their own. */
  private Optional<Checksum> declaredChecksum() {
    boolean fromRepository = status / 100 == 2 && header("X-Repo-Commit") != null;
    return Checksum.fromEtag(header("X-Linked-ETag"))
        .or(() -> Checksum.fromEtag(fromRepository ? header("ETag") : null));
  }

  int status() {
    return status;
  }

  Optional<Checksum> checksum() {
    return checksum;
  }

  @Nullable String header(String name) {
    return connection.getHeaderField(name);
  }

  /** The length of the body, or -1 if it is unknown. */
  long length() {
    return connection.getContentLengthLong();
  }

  /** Reads the next bytes of the body, and returns their count or -1 at its end. */
  int read(byte[] buffer) throws TransferException {
    try {
      return connection.getInputStream().read(buffer);
    } catch (IOException e) {
      throw new TransferException(e);
    }
  }

  byte[] readAtMost(int limit) throws TransferException {
    try {
      return connection.getInputStream().readNBytes(limit);
    } catch (IOException e) {
      throw new TransferException(e);
    }
  }

  @Override
  public void close() {
    connection.disconnect();
  }
}
