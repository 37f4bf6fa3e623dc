package io.promptrank.codec;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A user's list of phrases, one a line. */
public final class PhraseFile {
  private PhraseFile() {}

  /** The phrases, without blank lines or the space around them. */
  public static List<String> read(Path file) throws IOException {
    return TextFile.read(file)
        .lines()
        .map(line -> line.replaceAll("[\\h\\uFEFF]+", " ").strip())
        .filter(line -> !line.isEmpty())
        .toList();
  }
}
