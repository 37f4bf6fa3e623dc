package io.promptrank.model.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What Hugging Face's own tools keep on this machine: a login and a cache. It is only read. */
final class HubHome {
  private static final Logger LOG = LoggerFactory.getLogger(HubHome.class);

  private final Map<String, String> environment;

  /** A token, empty if there is none, and the words for where it is from. */
  record Token(String value, String origin) {
    @Override
    public String toString() {
      return origin;
    }
  }

  HubHome(Map<String, String> environment) {
    this.environment = environment;
  }

  Token token() throws ModelUnavailableException {
    Token token = new Token(variable("HF_TOKEN"), "HF_TOKEN");
    Path file = path("HF_TOKEN_PATH").orElse(home().resolve("token"));
    if (token.value().isEmpty()
        && !variable("HF_HUB_DISABLE_IMPLICIT_TOKEN").matches("(?i)1|on|yes|true")
        && Files.exists(file)) {
      try {
        token = new Token(Files.readString(file, ISO_8859_1).strip(), "the token in " + file);
      } catch (IOException e) {
        throw new ModelUnavailableException(
                "Cannot read the token in %s. Grant access to it, set HF_TOKEN, or set"
                    + " HF_HUB_DISABLE_IMPLICIT_TOKEN=1.",
                file)
            .causedBy(e);
      }
    }
    // Checked here because the client's own message would quote it.
    if (!token.value().matches("\\p{Graph}*")) {
      throw new ModelUnavailableException(
          "%s has a space or a character that no token has. Set it to the token alone.", token);
    }
    return token;
  }

  /** The commit that a branch or tag stood for when those tools last asked. */
  Optional<String> commitOf(HubName name) {
    Path refs = folderOf(name).resolve("refs");
    Path ref = refs.resolve(name.revision().isEmpty() ? "main" : name.revision());
    try {
      return Optional.of(Files.readString(ref).strip()).filter(HubName::isCommit);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Where the cache would have a file of the commit that {@code model} names. */
  Path place(HubName model, String file) {
    return folderOf(model).resolve("snapshots").resolve(model.revision()).resolve(file);
  }

  /** The cached file, if it has the pinned checksum, or else the one that its blob is named for. */
  Optional<Path> verified(HubName model, String file, Optional<Checksum> pinned) {
    Path cached = place(model, file);
    if (!Files.isRegularFile(cached)) {
      return Optional.empty();
    }
    try {
      Optional<Checksum> checksum = pinned;
      if (checksum.isEmpty() && Files.isSymbolicLink(cached)) {
        checksum = Checksum.fromEtag(String.valueOf(Files.readSymbolicLink(cached).getFileName()));
      }
      if (checksum.isPresent() && checksum.get().matches(cached)) {
        return Optional.of(cached);
      }
      LOG.warn(
          "{} is not used: its checksum is {}.", cached, checksum.isEmpty() ? "unknown" : "wrong");
    } catch (IOException e) {
      LOG.warn("{} is not used: it cannot be read.", cached);
    }
    return Optional.empty();
  }

  private Path folderOf(HubName name) {
    return path("HF_HUB_CACHE")
        .or(() -> path("HUGGINGFACE_HUB_CACHE"))
        .orElse(home().resolve("hub"))
        .resolve("models--" + name.folderName());
  }

  private Path home() {
    return path("HF_HOME").orElse(UserFolders.caches(environment).resolve("huggingface"));
  }

  private Optional<Path> path(String name) {
    String value = variable(name);
    if (value.startsWith("~/")) {
      return Optional.of(UserFolders.home(environment).resolve(value.substring(2)));
    }
    return value.isEmpty() ? Optional.empty() : Optional.of(Path.of(value));
  }

  private String variable(String name) {
    return environment.getOrDefault(name, "").strip();
  }
}
