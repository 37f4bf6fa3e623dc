package io.promptrank.model.store;

import java.nio.file.Path;
import java.util.Map;

/** The user's own folders. */
final class UserFolders {
  private UserFolders() {}

  static Path home(Map<String, String> environment) {
    // HOME comes first: user.home is "?" in a container whose user has no passwd entry.
    return Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
  }

  static Path caches(Map<String, String> environment) {
    Path xdg = Path.of(environment.getOrDefault("XDG_CACHE_HOME", ""));
    return xdg.isAbsolute() ? xdg : home(environment).resolve(".cache");
  }
}
