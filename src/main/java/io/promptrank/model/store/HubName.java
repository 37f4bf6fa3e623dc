package io.promptrank.model.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A model's name on the hub, safe to put in a URL or a path.
 *
 * @param revision a branch, tag or commit; empty if the user gave none
 */
record HubName(String repository, String revision) {
  private static final String PART = "\\w[\\w.-]{0,95}";
  private static final Pattern SYNTAX =
      Pattern.compile("(" + PART + "(?:/" + PART + ")?)(?:@(\\w[\\w./+-]{0,79}))?");

  static Optional<HubName> parse(String text) {
    Matcher matcher = SYNTAX.matcher(text);
    // The hub forbids "--" in a name, which leaves it free to stand for the slash in the cache.
    if (!matcher.matches() || matcher.group(1).contains("--")) {
      return Optional.empty();
    }
    String revision = matcher.group(2);
    return Optional.of(new HubName(matcher.group(1), revision == null ? "" : revision));
  }

  static boolean isCommit(String revision) {
    return revision.matches("[0-9a-f]{40}");
  }

  String folderName() {
    return repository.replace("/", "--");
  }

  /** The revision as one segment of a URL or a path. */
  String encodedRevision() {
    return revision.isEmpty() ? "main" : URLEncoder.encode(revision, UTF_8);
  }

  @Override
  public String toString() {
    return revision.isEmpty() ? repository : repository + "@" + revision;
  }
}
