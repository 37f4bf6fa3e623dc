package io.promptrank.model.store;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.regex.Pattern;
import okhttp3.Response;

/** Reads how long a busy server wants to be left alone. */
final class AskedWait {
  private static final int TOO_MANY_REQUESTS = 429;

  /** A quota with nothing left, and the seconds until it is renewed: {@code "api";r=0;t=55}. */
  private static final Pattern SPENT_QUOTA = Pattern.compile(";\\s*r=0\\s*;\\s*t=(\\d{1,12})");

  private AskedWait() {}

  /** Zero if it does not say. */
  static Duration in(Response response) {
    long seconds = retryAfter(response);
    if (response.code() == TOO_MANY_REQUESTS) {
      seconds =
          SPENT_QUOTA
              .matcher(String.join(",", response.headers("RateLimit")))
              .results()
              .mapToLong(quota -> Long.parseLong(quota.group(1)))
              .reduce(seconds, Math::max);
    }
    return Duration.ofSeconds(Math.max(0, seconds));
  }

  private static long retryAfter(Response response) {
    String value = String.valueOf(response.header("Retry-After"));
    if (value.matches("\\d{1,12}")) {
      return Long.parseLong(value);
    }
    Instant until = response.headers().getInstant("Retry-After");
    // By the server's clock, which need not agree with ours.
    Instant now = Objects.requireNonNullElse(response.headers().getInstant("Date"), Instant.now());
    return until == null ? 0 : Duration.between(now, until).toSeconds();
  }
}
