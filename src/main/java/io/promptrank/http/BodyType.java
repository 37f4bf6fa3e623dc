package io.promptrank.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.document.InvalidDocumentException;
import io.promptrank.document.Markup;
import io.promptrank.record.Replies;
import io.promptrank.record.Reply;
import io.promptrank.record.file.BinaryFiles;
import io.promptrank.record.input.Characters;
import io.promptrank.record.input.Faults;
import io.promptrank.record.json.Json;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;

/** How to read a body, by its Content-Type. */
record BodyType(Kind kind, Charset charset) {
  enum Kind {
    /** Text or JSON, whichever it turns out to be. */
    UNSTATED,
    JSON,
    TEXT,
    HTML,
    MARKDOWN,
    /** Any value of a topic, Avro and Protobuf too. */
    BYTES
  }

  private static final int OPENING_BYTES = 64;
  private static final Pattern STRINGS = Pattern.compile("(?s)\\s*+\\[\\s*+\".*\"\\s*+]\\s*+");

  static BodyType of(Request request, Charset usual) {
    String encoding = request.getHeaders().get(HttpHeader.CONTENT_ENCODING);
    if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
      throw unsupported("Send the body without a Content-Encoding.");
    }
    String type = Objects.requireNonNullElse(request.getHeaders().get(HttpHeader.CONTENT_TYPE), "");
    Kind kind = kind(StringUtils.substringBefore(type, ";").strip().toLowerCase(Locale.ROOT));
    try {
      return new BodyType(
          kind,
          Objects.requireNonNullElse(
              Request.getCharset(request), kind == Kind.JSON ? UTF_8 : usual));
    } catch (IllegalArgumentException e) {
      throw unsupported("The Content-Type's charset is unknown. Send UTF-8.");
    }
  }

  private static Kind kind(String type) {
    return switch (type.endsWith("+json") ? Payload.JSON : type) {
      case Payload.JSON -> Kind.JSON;
      case "text/plain" -> Kind.TEXT;
      case "text/html", "application/xhtml+xml" -> Kind.HTML;
      case "text/markdown", "text/x-markdown" -> Kind.MARKDOWN;
      case "application/octet-stream" -> Kind.BYTES;
      // curl says this of any body.
      case "", "application/x-www-form-urlencoded" -> Kind.UNSTATED;
      default ->
          throw unsupported(
              "Send the document itself as the body, as application/json, text/plain, text/html, text/markdown or application/octet-stream.");
    };
  }

  private static Problem unsupported(String message) {
    return new Problem(415, "unsupported_format", message);
  }

  String text(byte[] body) {
    try {
      return Characters.of(body, 0, charset);
    } catch (InvalidDocumentException undecodable) {
      String opening =
          new String(body, 0, Math.min(body.length, OPENING_BYTES), StandardCharsets.ISO_8859_1);
      throw BinaryFiles.refusal(opening)
          .orElseGet(
              () ->
                  Faults.malformed(
                      "not valid " + charset + " text. Name its charset in the Content-Type."));
    }
  }

  boolean isArray(String text) {
    return text.stripLeading().startsWith("[")
        && (kind == Kind.JSON
            || (kind == Kind.UNSTATED
                && (Json.OPENING.matcher(text).lookingAt() || STRINGS.matcher(text).matches())));
  }

  Reply reply(Replies replies, String text, String id) {
    return switch (kind) {
      case JSON -> replies.toJson(text, id);
      case TEXT -> replies.toText(text, Markup.AUTO, id);
      case HTML -> replies.toText(text, Markup.HTML, id);
      case MARKDOWN -> replies.toText(text, Markup.MARKDOWN, id);
      case UNSTATED, BYTES -> replies.toRecord(text, id);
    };
  }
}
