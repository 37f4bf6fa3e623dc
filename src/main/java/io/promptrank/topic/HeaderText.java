package io.promptrank.topic;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.common.header.Header;

/** Reads our headers, which are UTF-8 text. */
final class HeaderText {
  private HeaderText() {}

  /** The last header of this name; empty if there is none. */
  static String of(Iterable<Header> headers, String name) {
    String text = "";
    for (Header header : headers) {
      if (header.key().equals(name) && header.value() != null) {
        text = new String(header.value(), UTF_8);
      }
    }
    return text;
  }

  /** Negative if it is absent, or no number. */
  static long number(Iterable<Header> headers, String name) {
    String text = of(headers, name);
    return text.matches("\\d{1,18}") ? Long.parseLong(text) : -1;
  }
}
