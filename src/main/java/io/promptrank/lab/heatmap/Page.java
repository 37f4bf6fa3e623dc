package io.promptrank.lab.heatmap;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.template.PebbleTemplate;
import io.promptrank.document.Extraction.Provenance;
import java.io.StringWriter;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.function.Failable;

/** A page that needs nothing but itself, written a document at a time. For one thread. */
public final class Page {
  private final PebbleTemplate template;
  private final Consumer<String> out;
  private int shown;
  private int refused;

  /** {@code out} takes each piece of the page, and must write it in UTF-8. */
  public Page(Consumer<String> out) {
    this.out = out;
    // The template's layout would put spaces between the pieces of a word.
    String markup = resource("page.peb").replaceAll("\n *", "");
    this.template =
        new PebbleEngine.Builder().strictVariables(true).build().getLiteralTemplate(markup);
  }

  public void begin(Provenance extractor) {
    String style = resource("page.css");
    String script = resource("page.js");
    String policy = "style-src '%s'; script-src '%s'".formatted(hash(style), hash(script));
    write(
        "opening",
        Map.of("extractor", extractor, "style", style, "script", script, "policy", policy));
  }

  public void add(HeatMap map) {
    shown++;
    write("document", map.values());
  }

  /** Holds the place of a document that could not be read. */
  public void addRefusal(String message) {
    refused++;
    write("refusal", Map.of("message", message));
  }

  public void end() {
    write("closing", Map.of());
  }

  private void write(String part, Map<String, Object> values) {
    Map<String, Object> all =
        new HashMap<>(Map.of("part", part, "shown", shown, "refused", refused));
    all.putAll(values);
    StringWriter html = new StringWriter();
    Failable.run(() -> template.evaluate(html, all, Locale.ROOT));
    out.accept(html.toString());
  }

  private static String resource(String name) {
    // A browser hashes the text with plain line feeds, whatever a checkout made of them.
    return Failable.get(() -> IOUtils.toString(Page.class.getResource(name), UTF_8))
        .replace("\r\n", "\n");
  }

  private static String hash(String text) {
    return "sha256-" + Base64.getEncoder().encodeToString(DigestUtils.sha256(text));
  }
}
