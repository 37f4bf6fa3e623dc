package io.promptrank.record.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.document.InvalidDocumentException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A small file of a user's: in UTF-8, or in UTF-16 with a byte-order mark. */
public final class TextFile {
  private TextFile() {}

  /**
   * The whole text.
   *
   * @throws IOException with a one-line message that names the path
   */
  public static String read(Path file) throws IOException {
    checkReadable(file);
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": a folder, not a file");
    }
    String text;
    try {
      text = Characters.of(Files.readAllBytes(file), 0, UTF_8);
    } catch (InvalidDocumentException e) {
      throw notUtf8(file);
    }
    // Without a byte-order mark, UTF-16 passes for UTF-8 with a NUL beside each letter.
    if (text.indexOf('\0') >= 0) {
      throw notUtf8(file);
    }
    return text;
  }

  /** A list of phrases, one a line, without blank lines or the space around them. */
  public static List<String> phrases(Path file) throws IOException {
    return read(file)
        .lines()
        .map(line -> line.replaceAll("[\\h\\uFEFF]+", " ").strip())
        .filter(line -> !line.isEmpty())
        .toList();
  }

  public static void checkReadable(Path path) throws IOException {
    if (!Files.exists(path)) {
      throw new IOException(path + ": no such file or folder");
    }
    if (!Files.isReadable(path)) {
      throw new IOException(path + ": permission denied");
    }
  }

  private static IOException notUtf8(Path file) {
    return new IOException(file + ": not valid UTF-8 text. Save it as UTF-8");
  }
}
