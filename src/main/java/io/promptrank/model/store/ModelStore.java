package io.promptrank.model.store;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Finds models on the Hugging Face hub or in folders, and keeps what it fetches in a cache.
 *
 * <p>Any number of threads and processes may share a cache. Whatever is in it already is read with
 * no network and no write access.
 */
public final class ModelStore {
  private final Cache cache;
  private final Hub hub;
  private final Progress progress;

  /** A store for the hub that the environment describes. */
  public ModelStore(Path cacheDir, boolean offline, Progress progress) {
    this(cacheDir, offline, progress, System.getenv(), RetryPolicy.DEFAULT);
  }

  ModelStore(
      Path cacheDir,
      boolean offline,
      Progress progress,
      Map<String, String> environment,
      RetryPolicy retries) {
    this.cache = new Cache(cacheDir);
    this.hub = new Hub(environment, offline, retries);
    this.progress = progress;
  }

  public Progress progress() {
    return progress;
  }

  /** {@code promptrank} under {@code XDG_CACHE_HOME}, or else under {@code ~/.cache}. */
  public static Path defaultCacheDir() {
    return defaultCacheDir(System.getenv());
  }

  static Path defaultCacheDir(Map<String, String> environment) {
    return UserFolders.caches(environment).resolve("promptrank");
  }

  /**
   * Opens a folder, or else a hub {@code name} or {@code name@revision}.
   *
   * @throws IOException with one line for the user, if the model cannot be had
   */
  public ModelFiles open(String model) throws IOException {
    if (!model.isBlank() && new File(model).isDirectory()) {
      return new FolderModel(Path.of(model), cache);
    }
    Optional<HubName> name = HubName.parse(model);
    if (name.isEmpty() || new File(model).isFile()) {
      throw new ModelUnavailableException(
          "The model \"%s\" is neither a folder nor a hub name. Give --model a folder with"
              + " config.json, tokenizer.json and model.safetensors, or a name such as"
              + " google-t5/t5-base.",
          model);
    }
    return new HubModel(name.get(), hub, cache, progress);
  }
}
