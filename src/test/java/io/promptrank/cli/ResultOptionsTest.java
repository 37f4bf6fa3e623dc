package io.promptrank.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.cli.console.Terminal;
import io.promptrank.cli.options.Choices;
import io.promptrank.cli.options.ExtractorOptions;
import io.promptrank.cli.options.FileOptions;
import io.promptrank.document.Markup;
import io.promptrank.document.Options;
import io.promptrank.record.Decoded;
import io.promptrank.record.Records;
import io.promptrank.record.file.DocumentReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

class ResultOptionsTest {
  static final class Flags {
    @Mixin ExtractorOptions extractor = new ExtractorOptions();
    @Mixin FileOptions input = new FileOptions();
  }

  @TempDir Path folder;

  @Test
  void readsAPhraseFileAsPeopleSaveIt() throws IOException {
    String file = write("list.txt", "\uFEFFC#\r\n\r\n  café\u00A0 menu\t\rtea", UTF_8);
    List<String> phrases = List.of("C#", "café menu", "tea");

    Flags flags =
        parse(
            "--stop-phrases",
            file,
            "--boost-phrases",
            file,
            "--vocabulary",
            file,
            "--language",
            "EN");

    assertThat(flags.extractor.result.options())
        .isEqualTo(
            Options.NONE
                .withStopPhrases(phrases)
                .withBoostPhrases(phrases)
                .withVocabulary(phrases)
                .withLanguage("en"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-16LE"})
  void refusesAPhraseFileInAnotherEncoding(String charset) throws IOException {
    String file =
        write("list.txt", charset.endsWith("LE") ? "tea" : "café", Charset.forName(charset));
    assertRefused("--stop-phrases " + file + ": not valid UTF-8", "--stop-phrases", file);
  }

  @Test
  void refusesAMissingFileAFolderAndAnEmptyVocabulary() throws IOException {
    assertRefused("--boost-phrases absent.txt: no such file", "--boost-phrases", "absent.txt");
    assertRefused("a folder, not a file", "--stop-phrases", folder.toString());
    assertRefused("has no phrases", "--vocabulary", write("list.txt", "\uFEFF\r\n", UTF_8));
  }

  @Test
  void aValueOutOfRangeIsNamedByItsFlag() {
    assertRefused("--top-k is 0; it must be 1 to 200", "--top-k=0");
    assertRefused("--min-words is 3, more than --max-words, 2", "--min-words=3", "--max-words=2");
    assertRefused("--language must be auto, or a code", "--language=Elvish");
  }

  @ParameterizedTest
  @CsvSource({
    "a.md, auto, MARKDOWN",
    "a.Markdown, auto, MARKDOWN",
    "a.HTM, auto, HTML",
    "a.html, plain, PLAIN",
    "a.txt, auto, AUTO",
    "a.txt, markdown, MARKDOWN"
  })
  void aFilesMarkupIsItsExtensionsUnlessGivenAndIsPublishedWithIt(
      String name, String flag, Markup markup) throws IOException {
    write(name, "{\"Braces\"} open this text", UTF_8);
    FileOptions input = parse("--markup", flag).input;
    OutputStream nowhere = OutputStream.nullOutputStream();
    Terminal terminal = new Terminal(InputStream.nullInputStream(), nowhere, nowhere, false);

    try (DocumentReader reader = input.open(List.of(folder), terminal)) {
      Decoded read = ((Decoded) reader.next().content());
      Decoded published = Records.decode(input.settings(), reader.recordValue(read));

      assertThat(read.document().options().markup()).isEqualTo(markup);
      assertThat(published.document()).isEqualTo(read.document());
    }
  }

  private static void assertRefused(String message, String... flags) {
    String[] args = new String[flags.length + 2];
    args[0] = "extract";
    args[1] = "-";
    System.arraycopy(flags, 0, args, 2, flags.length);
    Run run = Run.of(args);
    assertThat(run.err()).contains(message);
    assertThat(run.status()).isEqualTo(2);
  }

  private static Flags parse(String... args) {
    Flags flags = new Flags();
    CommandLine command = new CommandLine(flags);
    Choices.register(command);
    command.parseArgs(args);
    return flags;
  }

  private String write(String name, String content, Charset charset) throws IOException {
    return Files.writeString(folder.resolve(name), content, charset).toString();
  }
}
