package io.promptrank.record.file;

import static io.promptrank.record.input.InputSettings.DEFAULT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.promptrank.document.Document;
import io.promptrank.document.Markup;
import io.promptrank.record.Decoded;
import io.promptrank.record.Records;
import io.promptrank.record.input.CsvLayout;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.input.InputFormat;
import io.promptrank.record.input.InputSettings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentReaderTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void countsLinesWhateverEndsThem(String end) throws IOException {
    String lines = "\uFEFF{\"text\": \"Tea\"}\n\n{\n  \"text\": \"Milk\"\n}\n{\"text\": \"Jam\"}";

    assertThat(read(lines.replace("\n", end)))
        .containsExactly("stdin:1 = Tea", "stdin:3 = Milk", "stdin:6 = Jam");
  }

  @Test
  void givesEachElementOfAnArrayOnOneLineItsOwnId() throws IOException {
    assertThat(read("[{\"text\": \"a], {\"}, 5, {\"text\": \"b\"}]"))
        .containsExactly(
            "stdin:1 = a], {",
            "stdin:1#2: expected a JSON object, but found a number.",
            "stdin:1#3 = b");
  }

  @Test
  void reportsAnArrayThatIsCutShort() throws IOException {
    assertThat(read("[{\"text\": \"Tea\"},\n"))
        .containsExactly("stdin:1 = Tea", "stdin:2: the file ends before its JSON array does.");
  }

  @Test
  void bytesThatDoNotDecodeSpoilOneRecordOnly() throws IOException {
    byte[] latin = "{\"text\": \"café\"}\n{\"text\": \"Tea\"}".getBytes(ISO_8859_1);

    assertThat(Entries.piped(latin, DEFAULT))
        .containsExactly(
            "stdin:1: not valid UTF-8 text. Name its encoding with --charset.", "stdin:2 = Tea");
  }

  @Test
  void readsTheCharsetThatIsNamed() throws IOException {
    byte[] fromWindows = "\uFEFF{\"text\": \"café\"}\r\n".getBytes(UTF_16LE);

    assertThat(Entries.piped(fromWindows, settings(InputFormat.AUTO, UTF_16, 100)))
        .containsExactly("stdin:1 = café");
  }

  @Test
  void goesOnAfterARecordOverTheLimit() throws IOException {
    byte[] input = "{\"text\": \"ééééé\"}\n{\"text\": \"éééé\"}".getBytes(UTF_8);

    assertThat(Entries.piped(input, settings(InputFormat.AUTO, UTF_8, 20)))
        .containsExactly(
            "stdin:1: 22 bytes, over the limit of 20. Raise it with --max-record-bytes.",
            "stdin:2 = éééé");
  }

  @Test
  void namesACodeFenceAndACommentLine() throws IOException {
    byte[] pasted = "```json\n// news\n{\"text\": \"Tea\"}".getBytes(UTF_8);

    assertThat(Entries.piped(pasted, settings(InputFormat.JSON, UTF_8, 100)))
        .satisfiesExactly(
            entry -> assertThat(entry).endsWith("JSON does not allow a Markdown code fence."),
            entry -> assertThat(entry).endsWith("JSON does not allow a comment."),
            entry -> assertThat(entry).isEqualTo("stdin:3 = Tea"));
  }

  @Test
  void readsAFolderByNameWithoutHiddenFilesAndGoesByExtension() throws IOException {
    Path text = Files.writeString(folder.resolve("b.TXT"), "{\"text\": \"Tea\"}");
    Path json = Files.createDirectory(folder.resolve("a")).resolve("c.JSONL");
    Files.writeString(json, "{\"text\": \"Milk\"}");
    Files.writeString(folder.resolve(".DS_Store"), "hidden");

    assertThat(Entries.of(open(folder)))
        .containsExactly(json + ":1 = Milk", text + " = {\"text\": \"Tea\"}");
  }

  @Test
  void refusesAMissingFileOrAnEmptyFolderBeforeReading() {
    Path missing = folder.resolve("missing.txt");

    assertThatIOException()
        .isThrownBy(() -> open(missing))
        .withMessage(missing + ": no such file or folder");
    assertThatIOException()
        .isThrownBy(() -> open(folder))
        .withMessage(folder + ": the folder has no files");
  }

  @Test
  void anEmptyPipeHasNoDocuments() throws IOException {
    assertThat(read("")).isEmpty();
  }

  @Test
  void givesALineOfAPipeWithoutWaitingForTheNext() throws IOException {
    InputStream stalled =
        new InputStream() {
          @Override
          public int read() {
            throw new AssertionError("read past the first line");
          }

          @Override
          public int read(byte[] buffer, int offset, int length) {
            return read();
          }
        };
    InputStream pipe = new SequenceInputStream(bytes("{\"text\": \"Tea\"}\n"), stalled);

    try (DocumentReader reader =
        new DocumentReader(List.of(Path.of("-")), pipe, DEFAULT, Markup.AUTO)) {
      assertThat(reader.next().content()).isInstanceOf(Decoded.class);
    }
  }

  @Test
  void textThatLooksLikeJsonIsStillTextOnATopic() throws IOException {
    String text = "{\"note\": 1} is how it starts";

    try (DocumentReader reader = open(Files.writeString(folder.resolve("a.txt"), text))) {
      byte[] value = reader.recordValue(((Decoded) reader.next().content()));

      assertThat(Records.decode(DEFAULT, value).document()).isEqualTo(Document.of(text));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "a.txt, '%PDF-1.7', a PDF file",
    "a.csv, 'PK\3\4x', a zip archive",
    "a.jsonl, 'abc\0\1\n{}\n{}', binary data",
    "a.csv, 'i\0d\0,', UTF-16 without a byte-order mark"
  })
  void refusesABinaryFileOnceAndByName(String name, String content, String kind)
      throws IOException {
    Path file = Files.writeString(folder.resolve(name), content);

    assertThat(Entries.of(open(file))).singleElement().asString().startsWith(file + ": " + kind);
  }

  @Test
  void refusesAnEndlessTextWithoutReadingItAll() throws IOException {
    InputStream endless =
        new org.apache.commons.io.input.InfiniteCircularInputStream(new byte[] {'a', ' '});

    assertThat(
            Entries.of(
                new DocumentReader(
                    List.of(Path.of("-")),
                    endless,
                    settings(InputFormat.AUTO, UTF_8, 100),
                    Markup.AUTO)))
        .containsExactly(
            "stdin: more bytes than the limit of 100. Raise it with --max-record-bytes.");
  }

  private static InputSettings settings(InputFormat format, Charset charset, int limit) {
    return new InputSettings(format, FieldPaths.DEFAULT, charset, limit, CsvLayout.AUTO);
  }

  private static DocumentReader open(Path path) throws IOException {
    return new DocumentReader(List.of(path), bytes(""), DEFAULT, Markup.AUTO);
  }

  private static InputStream bytes(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  private static List<String> read(String input) throws IOException {
    return Entries.piped(input.getBytes(UTF_8), DEFAULT);
  }
}
