package io.promptrank.model.store;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** One commit of a model on the hub, copied into the cache a file at a time. */
final class HubModel extends ModelFiles {
  private final HubName name;
  private final String commit;
  private final Hub hub;

  private final Progress progress;

  HubModel(HubName name, Hub hub, Cache cache, Progress progress) throws IOException {
    super(cache);
    this.name = name;
    this.commit = commitOf(name, hub, cache);
    this.hub = hub;
    this.progress = progress;
  }

  /** A branch is looked up once and remembered, so that a restart never changes the results. */
  private static String commitOf(HubName name, Hub hub, Cache cache) throws IOException {
    if (HubName.isCommit(name.revision())) {
      return name.revision();
    }
    Optional<PinnedModel> pin = PinnedModel.find(name.repository(), name.revision());
    if (pin.isPresent()) {
      return pin.get().commit();
    }
    Path ref = folderOf(name, cache).resolve("refs").resolve(name.encodedRevision());
    if (!Files.exists(ref)) {
      Optional<String> known = hub.isOffline() ? hub.home().commitOf(name) : Optional.empty();
      if (known.isEmpty()) {
        hub.requireOnline(name.toString(), cache.root());
      }
      String found = known.isPresent() ? known.get() : hub.commitOf(name);
      cache.file(ref, part -> Files.writeString(part, found));
    }
    String commit = cache.read(ref).strip();
    if (!HubName.isCommit(commit)) {
      throw new ModelUnavailableException("%s holds no commit. Delete it and try again.", ref);
    }
    return commit;
  }

  private static Path folderOf(HubName name, Cache cache) {
    return cache.root().resolve("models").resolve(name.folderName());
  }

  @Override
  public String label() {
    return name.repository() + "@" + commit.substring(0, 7);
  }

  @Override
  Path home() {
    return folderOf(name, cache).resolve(commit);
  }

  @Override
  Path place(String file) {
    return home().resolve("files").resolve(file);
  }

  @Override
  boolean isAtHand(String file) {
    return super.isAtHand(file) || Files.exists(hub.home().place(atCommit(), file));
  }

  @Override
  Path fetch(String file) throws IOException {
    Optional<Checksum> pinned =
        PinnedModel.find(name.repository(), commit).flatMap(pin -> pin.checksum(file));
    Optional<Path> local = hub.home().verified(atCommit(), file, pinned);
    if (local.isPresent()) {
      try {
        return cache.file(place(file), part -> copy(local.get(), part));
      } catch (ModelUnavailableException unwritable) {
        // Offline, a read-only cache is in order, and what it lacks is simply not cached.
        if (!hub.isOffline()) {
          throw unwritable;
        }
      }
    }
    hub.requireOnline(file + " of " + label(), cache.root());
    return cache.file(place(file), new Download(hub, atCommit(), file, pinned, progress)::into);
  }

  private HubName atCommit() {
    return new HubName(name.repository(), commit);
  }

  /** As a stream, so that the copy has this cache's permissions and not the original's. */
  private static void copy(Path file, Path part) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      Files.copy(bytes, part, REPLACE_EXISTING);
    }
  }
}
