package io.promptrank.model.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes the native libraries that this process has unpacked into the temporary folder and loaded.
 * Their jars delete them at exit, which a killed process never reaches. It acts on Linux alone,
 * where a loaded library outlives its file.
 */
public final class UnpackedLibraries {
  private static final Logger LOG = LoggerFactory.getLogger(UnpackedLibraries.class);
  private static final Path MAPS = Path.of("/proc/self/maps");

  private UnpackedLibraries() {}

  /** ONNX Runtime's, with their folder. */
  static void deleteRuntime() {
    List<File> libraries = loaded("onnxruntime-java\\d+/[^/]+\\.so");
    libraries.forEach(File::delete);
    // A library user may go on to load another of the GPU build's providers, which unpacks there.
    if (!Cuda.isBuiltIn()) {
      libraries.forEach(library -> library.getParentFile().delete());
    }
  }

  /** Loads those of Kafka's codecs now, to delete them. Zstandard and JNA delete their own. */
  public static void deleteCodecs() {
    for (String loader : List.of("org.xerial.snappy.Snappy", "net.jpountz.lz4.LZ4JNI")) {
      try {
        Class.forName(loader);
      } catch (ClassNotFoundException | Error e) {
        // Snappy throws an Error of its own. Kafka reports a codec that a topic turns out to need.
        LOG.debug("{} cannot be loaded.", loader, e);
      }
    }
    for (File library : loaded("snappy-[^/]+-libsnappyjava\\.so|liblz4-java-\\d+\\.so")) {
      library.delete();
      new File(library + ".lck").delete();
    }
  }

  private static List<File> loaded(String names) {
    try {
      Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toRealPath();
      return Pattern.compile("(?m) (" + Pattern.quote(temporary + "/") + "(" + names + "))$")
          .matcher(new String(Files.readAllBytes(MAPS), UTF_8))
          .results()
          .map(line -> new File(line.group(1)))
          .distinct()
          .toList();
    } catch (IOException e) {
      LOG.debug("Unpacked libraries stay until the process exits: {}", e.toString());
      return List.of();
    }
  }
}
