package io.promptrank.http;

import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.template.PebbleTemplate;
import io.promptrank.lab.heatmap.Inlined;
import io.promptrank.lab.heatmap.Page;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;

/** The page at {@code /}, which holds all that it needs. */
final class TrialPage {
  private TrialPage() {}

  static Payload of(boolean needsToken) {
    Inlined style = Inlined.of(TrialPage.class, "trial.css");
    Inlined script = Inlined.of(TrialPage.class, "trial.js");
    String policy =
        "style-src %s %s; script-src %s %s"
            .formatted(Page.STYLE.hash(), style.hash(), Page.SCRIPT.hash(), script.hash());
    Map<String, Object> values =
        Map.of(
            "policy",
            policy,
            "styles",
            List.of(Page.STYLE, style),
            "scripts",
            List.of(Page.SCRIPT, script),
            "needsToken",
            needsToken);
    PebbleTemplate template =
        new PebbleEngine.Builder()
            .strictVariables(true)
            .build()
            .getLiteralTemplate(Inlined.of(TrialPage.class, "trial.peb").text());
    StringWriter html = new StringWriter();
    Failable.run(() -> template.evaluate(html, values));
    return Payload.of(Payload.HTML, html.toString());
  }
}
