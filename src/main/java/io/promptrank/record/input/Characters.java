package io.promptrank.record.input;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** Bytes as text: in the encoding that their byte-order mark names, or else in the given one. */
public final class Characters {
  public static final char BYTE_ORDER_MARK = '\uFEFF';

  private Characters() {}

  /** Bytes that do not decode are read as {@link CharacterSource#UNDECODABLE}. */
  public static Reader reader(InputStream bytes, Charset charset) throws IOException {
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(
                ByteOrderMark.UTF_8,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get();
    return new InputStreamReader(
        marked,
        Charsets.toCharset(marked.getBOMCharsetName(), charset)
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(CharacterSource.UNDECODABLE)));
  }

  /** The text from byte {@code start} on. */
  public static String of(byte[] bytes, int start, Charset charset) {
    try (Reader reader =
        reader(new ByteArrayInputStream(bytes, start, bytes.length - start), charset)) {
      return checked(IOUtils.toString(reader), charset);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Refuses text of which some bytes did not decode. */
  public static String checked(String text, Charset charset) {
    if (text.indexOf(CharacterSource.UNDECODABLE) >= 0
        && text.codePoints().anyMatch(c -> c == CharacterSource.UNDECODABLE)) {
      throw Faults.undecodable(charset);
    }
    return text;
  }
}
