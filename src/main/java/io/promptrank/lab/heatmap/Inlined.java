package io.promptrank.lab.heatmap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.function.Failable;

/** A resource that a page holds within itself. */
public record Inlined(String text) {
  public static Inlined of(Class<?> beside, String name) {
    // A browser hashes the text with plain line feeds, whatever a checkout made of them.
    return new Inlined(
        Failable.get(() -> IOUtils.toString(beside.getResource(name), UTF_8))
            .replace("\r\n", "\n"));
  }

  /** As a content security policy names it. */
  public String hash() {
    return "'sha256-" + Base64.getEncoder().encodeToString(DigestUtils.sha256(text)) + "'";
  }
}
