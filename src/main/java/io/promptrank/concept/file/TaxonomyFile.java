package io.promptrank.concept.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.concept.ConceptSettings;
import io.promptrank.concept.ConceptWeightsJson;
import io.promptrank.concept.Taxonomy;
import io.promptrank.record.file.BinaryFiles;
import io.promptrank.record.input.CharacterSource;
import io.promptrank.record.input.Characters;
import io.promptrank.record.input.TextFile;
import io.promptrank.record.json.Json;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a taxonomy in SKOS or as a table, which may be packed with gzip. */
public final class TaxonomyFile {
  private static final Logger LOG = LoggerFactory.getLogger(TaxonomyFile.class);
  private static final int OPENING = 4096;
  private static final Pattern XML =
      Pattern.compile("\\s*+<(?:\\?xml|!DOCTYPE|!--|(?:\\w+:)?RDF\\b)");
  private static final Pattern TURTLE =
      Pattern.compile(
          "(?i)(?:\\s*+#.*+)*+\\s*+(?:@prefix|@base|prefix\\s++\\w*+:|base\\s*+<|<[^>\\s]++>\\s++<[^>\\s]++>\\s++[<\"_])");

  /** In prose, a space follows a comma. */
  private static final Pattern ROW = Pattern.compile("\\t|[,;](?=[\\p{L}\"])");

  /** A mistake at a line, or at none if that is not positive. */
  static final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final long line;

    Mistake(long line, @Nullable String message) {
      super(message);
      this.line = line;
    }
  }

  private TaxonomyFile() {}

  /** A taxonomy, with the user's weights for it if there are any. */
  public static ConceptSettings settings(Path file, @Nullable Path weights) throws IOException {
    Taxonomy taxonomy = read(file);
    return new ConceptSettings(
        taxonomy,
        weights == null
            ? null
            : ConceptWeightsJson.read(TextFile.read(weights), weights.toString(), taxonomy));
  }

  /**
   * Reads any of the formats.
   *
   * @throws IOException with one line that names the file, and the line of any mistake
   */
  public static Taxonomy read(Path file) throws IOException {
    TextFile.checkReadable(file);
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": a folder, not a file");
    }
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    try (InputStream stored = Files.newInputStream(file);
        InputStream bytes =
            new BufferedInputStream(name.endsWith(".gz") ? new GZIPInputStream(stored) : stored)) {
      Taxonomy taxonomy = read(bytes, name);
      taxonomy.warnings().forEach(warning -> LOG.warn("{}: {}", file, warning));
      return taxonomy;
    } catch (Mistake e) {
      throw new IOException(file + (e.line > 0 ? ":" + e.line : "") + ": " + e.getMessage(), e);
    } catch (IOException | IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  /** Whether a file of text opens as a taxonomy does, and not as a list of phrases. */
  public static boolean isOne(Path file) throws IOException {
    String opening = StringUtils.left(TextFile.read(file), OPENING);
    List<String> lines =
        opening.lines().map(String::strip).filter(line -> !line.isEmpty()).limit(20).toList();
    return XML.matcher(opening).lookingAt()
        || TURTLE.matcher(opening).lookingAt()
        || opening.matches("(?is)\\s*id *[,;].*")
        || 2 * lines.stream().filter(line -> ROW.matcher(line).find()).count() > lines.size();
  }

  private static Taxonomy read(InputStream bytes, String name) throws IOException {
    bytes.mark(OPENING);
    byte[] first = bytes.readNBytes(OPENING);
    bytes.reset();
    String opening = IOUtils.toString(Characters.reader(new ByteArrayInputStream(first), UTF_8));
    BinaryFiles.refusal(opening)
        .ifPresent(
            refusal -> {
              throw refusal;
            });
    if (XML.matcher(opening).lookingAt()) {
      return SkosReader.rdfXml(bytes);
    } else if (TURTLE.matcher(opening).lookingAt() || name.matches(".*\\.(ttl|nt)(\\.gz)?")) {
      return SkosReader.turtle(Characters.reader(bytes, UTF_8));
    } else if (Json.OPENING.matcher(opening).lookingAt()) {
      throw new Mistake(
          1, "JSON is not read. Give SKOS in Turtle or RDF/XML, or a table in CSV or TSV.");
    }
    return TableReader.read(new CharacterSource(bytes, UTF_8));
  }
}
