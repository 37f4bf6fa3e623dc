package io.promptrank.model.runtime;

import java.io.IOException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Loads the native code of ONNX Runtime and of the tokenizer, or says why this machine cannot. */
final class NativeLibraries {
  private NativeLibraries() {}

  static void load() throws IOException {
    try {
      Session.environment();
      // The GPU build unpacks more beside its library when CUDA is first used.
      if (!Cuda.isBuiltIn()) {
        UnpackedLibraries.deleteRuntime();
      }
      Tokenizer.loadLibrary();
    } catch (IOException | LinkageError | RuntimeException e) {
      throw new IOException(
          String.format(
              "The models' native libraries cannot be loaded on this %s %s (%s). They need Linux"
                  + " with glibc 2.34 or later (not Alpine), a Mac with Apple silicon, or Windows"
                  + " on x86-64. They unpack into java.io.tmpdir and DJL_CACHE_DIR, which must be"
                  + " writable and not mounted noexec. --model none runs without them.",
              System.getProperty("os.name"),
              System.getProperty("os.arch"),
              ExceptionUtils.getRootCauseMessage(e).replaceAll("\\s+", " ")),
          e);
    }
  }
}
