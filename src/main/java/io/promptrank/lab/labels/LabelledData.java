package io.promptrank.lab.labels;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.Decoded;
import io.promptrank.record.Outcome;
import io.promptrank.record.file.DocumentReader;
import io.promptrank.record.file.FileEntry;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Files, folders or standard input with labelled documents. A bad document stops the reading, since
 * a figure that leaves some out would pass for that of the whole set.
 *
 * @param limit the most documents to read of each path
 */
public record LabelledData(List<Path> paths, Opener opener, LabelsField labels, long limit) {
  public static final long UNKNOWN = -1;

  @FunctionalInterface
  public interface Opener {
    DocumentReader open(Path path) throws IOException;
  }

  /** The documents of one path. For one thread at a time. */
  public final class Reader implements Closeable {
    private final Path path;
    private final DocumentReader documents;
    private long count;

    private Reader(Path path) throws IOException {
      this.path = path;
      this.documents = opener.open(path);
    }

    /** The next document, or null after the last. */
    public @Nullable LabelledDocument next() throws IOException {
      for (FileEntry entry; count < limit && (entry = documents.next()) != null; ) {
        try {
          if (entry.content() instanceof Outcome.Refused refused) {
            throw refused.fault();
          } else if (entry.content() instanceof Decoded read) {
            count++;
            List<String> own = labels.in(read.row()).orElseThrow(labels::missing);
            return new LabelledDocument(read.id(), entry.location(), read.document(), own);
          }
        } catch (InvalidDocumentException e) {
          throw new IOException(entry.describe(e), e);
        }
      }
      if (count == 0) {
        throw new IOException(path + " has no documents.");
      }
      return null;
    }

    @Override
    public void close() throws IOException {
      documents.close();
    }
  }

  public Reader open(Path path) throws IOException {
    return new Reader(path);
  }

  /**
   * Reads the data through, so that a fault shows before anything slow starts.
   *
   * @return the number of documents, or {@link #UNKNOWN} if some can be read only once
   */
  public long check() throws IOException {
    long documents = 0;
    for (Path path : paths) {
      try (Reader reader = open(path)) {
        while (isRepeatable(path) && reader.next() != null) {
          documents++;
        }
      }
    }
    return paths.stream().allMatch(LabelledData::isRepeatable) ? documents : UNKNOWN;
  }

  /** The documents of each path. */
  public List<List<LabelledDocument>> readAll() throws IOException {
    List<List<LabelledDocument>> sets = new ArrayList<>();
    for (Path path : paths) {
      List<LabelledDocument> set = new ArrayList<>();
      try (Reader reader = open(path)) {
        for (LabelledDocument next = reader.next(); next != null; next = reader.next()) {
          set.add(next);
        }
      }
      sets.add(set);
    }
    return sets;
  }

  private static boolean isRepeatable(Path path) {
    return !path.toString().equals("-") && (Files.isRegularFile(path) || Files.isDirectory(path));
  }
}
