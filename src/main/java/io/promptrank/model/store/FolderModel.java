package io.promptrank.model.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;

/** A model in a folder of the user's, which is only ever read. */
final class FolderModel extends ModelFiles {
  private final Path folder;
  private final Fingerprint fingerprint;

  FolderModel(Path path, Cache cache) throws IOException {
    super(cache);
    folder = path.toAbsolutePath().normalize();
    try {
      fingerprint = Fingerprint.of(folder);
    } catch (IOException | UncheckedIOException e) {
      throw new ModelUnavailableException(
              "Cannot read the model folder %s (%s). Check its permissions.", folder, e)
          .causedBy(e);
    }
  }

  @Override
  public String label() {
    return Objects.toString(folder.getFileName(), "model")
        + "@"
        + fingerprint.content().substring(0, 7);
  }

  @Override
  Path home() {
    return cache.root().resolve("folders").resolve(fingerprint.contentAndTimes().substring(0, 16));
  }

  @Override
  Path place(String name) {
    return folder.resolve(name);
  }

  @Override
  Path fetch(String name) throws IOException {
    throw new ModelUnavailableException.MissingFile(
        "The model folder %s has no %s. Add it, or choose another model with --model.",
        folder, name);
  }
}
