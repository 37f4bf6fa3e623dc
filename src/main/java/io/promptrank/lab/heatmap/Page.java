package io.promptrank.lab.heatmap;

import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.template.PebbleTemplate;
import io.promptrank.document.Extraction.Provenance;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.lang3.function.Failable;

/** A page that needs nothing but itself, written a document at a time. For one thread. */
public final class Page {
  // The template's layout would put spaces between the pieces of a word.
  private static final PebbleTemplate TEMPLATE =
      new PebbleEngine.Builder()
          .strictVariables(true)
          .build()
          .getLiteralTemplate(Inlined.of(Page.class, "page.peb").text().replaceAll("\n *", ""));

  /** Another page needs these two to show a document's {@code article}. */
  public static final Inlined STYLE = Inlined.of(Page.class, "page.css");

  public static final Inlined SCRIPT = Inlined.of(Page.class, "page.js");

  private final Consumer<String> out;
  private int shown;
  private int refused;

  /** {@code out} takes each piece of the page, and must write it in UTF-8. */
  public Page(Consumer<String> out) {
    this.out = out;
  }

  public void begin(Provenance extractor) {
    String policy = "style-src %s; script-src %s".formatted(STYLE.hash(), SCRIPT.hash());
    write(
        "opening",
        Map.of(
            "extractor",
            extractor,
            "style",
            STYLE.text(),
            "script",
            SCRIPT.text(),
            "policy",
            policy));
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
    Failable.run(() -> TEMPLATE.evaluate(html, all, Locale.ROOT));
    out.accept(html.toString());
  }
}
