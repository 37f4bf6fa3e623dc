package io.promptrank.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** A response's whole body. */
record Payload(String type, byte[] bytes) {
  static final String JSON = "application/json";
  static final String HTML = "text/html; charset=utf-8";

  static Payload of(String type, String text) {
    return new Payload(type, text.getBytes(UTF_8));
  }

  static void describe(Response response, String type) {
    response
        .getHeaders()
        .put(HttpHeader.CONTENT_TYPE, type)
        .put(HttpHeader.CACHE_CONTROL, "no-store")
        .put("X-Content-Type-Options", "nosniff");
  }

  void send(Response response, Callback done) {
    describe(response, type);
    response.write(true, ByteBuffer.wrap(bytes), done);
  }
}
