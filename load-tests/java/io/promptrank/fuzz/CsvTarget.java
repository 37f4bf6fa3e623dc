package io.promptrank.fuzz;

import static com.google.common.base.Verify.verify;

import io.promptrank.document.Markup;
import io.promptrank.record.file.DocumentReader;
import io.promptrank.record.input.CsvLayout;
import io.promptrank.record.input.FieldPaths;
import io.promptrank.record.input.InputFormat;
import io.promptrank.record.input.InputSettings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** Any file is read to its end as CSV, or refused with a message. */
public final class CsvTarget {
  private static final InputSettings CSV =
      new InputSettings(
          InputFormat.CSV, FieldPaths.DEFAULT, StandardCharsets.UTF_8, 1000, CsvLayout.AUTO);

  private CsvTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    try (DocumentReader reader =
        new DocumentReader(
            List.of(Path.of("-")), new ByteArrayInputStream(input), CSV, Markup.AUTO)) {
      for (int entries = 0; reader.next() != null; entries++) {
        verify(entries <= input.length, "It gives more entries than there are bytes.");
      }
    } catch (IOException refusal) {
      verify(String.valueOf(refusal.getMessage()).startsWith("stdin"), "No file in: %s", refusal);
    }
  }

  public static List<byte[]> seeds() {
    return Seeds.of(
        "id,title,text\r\n1,Pumps,\"A \"\"heat\"\" pump,\nindoors\"\r\n2,,\r\n",
        "\uFEFFsep=;\nid;text;text;options\n1;café;b;\"{\"\"top_k\"\":3}\"\n",
        "A report\n\nid\ttext\n1\t5\" pipe\n2\ta\tb\n");
  }
}
