package io.promptrank.model.store;

import java.io.IOException;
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
      hub.requireOnline(name.toString(), cache.root());
      String found = hub.commitOf(name);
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
  Path fetch(String file) throws IOException {
    hub.requireOnline(file + " of " + label(), cache.root());
    Optional<Checksum> pinned =
        PinnedModel.find(name.repository(), commit).flatMap(pin -> pin.checksum(file));
    Download download =
        new Download(hub, new HubName(name.repository(), commit), file, pinned, progress);
    return cache.file(place(file), download::into);
  }
}
