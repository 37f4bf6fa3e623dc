package io.promptrank.record.file;

import io.promptrank.record.input.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Turns the paths that a user names into the files to read. */
final class InputFiles {
  static final Path STANDARD_INPUT = Path.of("-");

  private InputFiles() {}

  /** Each folder gives the files under it, by name, less hidden ones and links to folders. */
  static List<Path> expand(List<Path> paths) throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path path : paths) {
      int before = files.size();
      if (path.equals(STANDARD_INPUT)) {
        files.add(path);
      } else {
        add(path, files);
      }
      if (files.size() == before) {
        throw new IOException(path + ": the folder has no files");
      }
    }
    return files;
  }

  private static void add(Path path, List<Path> files) throws IOException {
    TextFile.checkReadable(path);
    if (!Files.isDirectory(path)) {
      files.add(path);
      return;
    }
    try (Stream<Path> children = Files.list(path)) {
      for (Path child : children.filter(InputFiles::isContent).sorted().toList()) {
        add(child, files);
      }
    }
  }

  private static boolean isContent(Path child) {
    return !String.valueOf(child.getFileName()).startsWith(".")
        && (Files.isRegularFile(child)
            || (Files.isDirectory(child) && !Files.isSymbolicLink(child)));
  }
}
