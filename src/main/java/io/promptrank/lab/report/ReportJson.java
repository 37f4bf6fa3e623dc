package io.promptrank.lab.report;

import static io.promptrank.lab.evaluate.Measure.CUTOFFS;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.promptrank.document.Extraction.Provenance;
import io.promptrank.lab.baseline.Comparison;
import io.promptrank.lab.evaluate.Accuracy;
import io.promptrank.lab.evaluate.Calibration;
import io.promptrank.lab.evaluate.Report;
import io.promptrank.lab.evaluate.Ruler;
import io.promptrank.lab.evaluate.Study;
import io.promptrank.lab.evaluate.Summary;

/** An evaluation, for programs to read: one object on one line. */
public final class ReportJson {
  private ReportJson() {}

  public static String write(Study study) {
    ObjectNode json =
        JsonNodeFactory.instance.objectNode().put("ablation", study.ablation().code());
    ArrayNode variants = json.putArray("variants");
    for (Study.Run run : study.runs()) {

      ObjectNode variant =
          variants
              .addObject()
              .put("label", run.variant().label())
              .put("baseline", run.variant().baseline());
      change(study.changeOf(run), variant.putObject("change"));
      report(run.report(), variant);
    }
    return json.toString();
  }

  public static String write(Comparison comparison) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ArrayNode methods = json.putArray("methods");
    for (Comparison.Row row : comparison.rows()) {
      ObjectNode method =
          methods
              .addObject()
              .put("name", row.method())
              .put("documents_per_second", rounded(row.perSecond()));
      change(comparison.againstPaper(row), method.putObject("change"));
      report(row.report(), method);
    }
    return json.toString();
  }

  private static void change(Study.Change change, ObjectNode json) {
    json.put("f1", rounded(change.f1()))
        .put("f1_low", rounded(change.interval().low()))
        .put("f1_high", rounded(change.interval().high()));
  }

  public static String write(Report report) {
    return report(report, JsonNodeFactory.instance.objectNode()).toString();
  }

  private static ObjectNode report(Report report, ObjectNode json) {
    json.putNull("extractor");
    Provenance by = report.extractor();
    if (by != null) {
      json.putObject("extractor")
          .put("model", by.model())
          .put("ranking", by.ranking())
          .put("settings", by.settings());
    }
    ArrayNode sets = json.putArray("sets");
    report.sets().forEach(set -> summary(set, sets.addObject().put("name", set.name())));
    summary(Summary.mean(report.sets()), json.putObject("mean"));
    ArrayNode lengths = json.putArray("by_length");
    report.byLength().forEach(band -> summary(band, lengths.addObject().put("words", band.name())));
    ArrayNode bands = json.putArray("calibration");
    report.calibration().forEach(band -> band(band, bands.addObject()));
    return json;
  }

  private static void summary(Summary set, ObjectNode json) {
    json.put("documents", set.documents()).put("labels", set.labels()).putNull("among_candidates");
    set.amongCandidates().ifPresent(share -> json.put("among_candidates", rounded(share)));
    for (Ruler ruler : Ruler.values()) {
      ObjectNode byCutoff = json.putObject(ruler.code());
      CUTOFFS.forEach(k -> accuracy(set.at(ruler, k), byCutoff.putObject(k.toString())));
    }
    json.putNull("published_f1");
    if (!set.published().isEmpty()) {
      ObjectNode published = json.putObject("published_f1");
      for (int i = 0; i < CUTOFFS.size(); i++) {
        published.put(CUTOFFS.get(i).toString(), rounded(set.published().get(i)));
      }
    }
  }

  private static void accuracy(Accuracy accuracy, ObjectNode json) {
    json.put("f1", rounded(accuracy.f1()))
        .put("f1_low", rounded(accuracy.interval().low()))
        .put("f1_high", rounded(accuracy.interval().high()))
        .put("precision", rounded(accuracy.precision()))
        .put("recall", rounded(accuracy.recall()));
  }

  private static void band(Calibration band, ObjectNode json) {
    json.put("from", band.from())
        .put("to", band.to())
        .put("phrases", band.phrases())
        .put("mean_score", rounded(band.meanScore()))
        .put("hits", band.hits());
  }

  private static double rounded(double value) {
    return Math.round(value * 1000) / 1000.0;
  }
}
