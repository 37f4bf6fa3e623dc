package io.promptrank.lab.heatmap;

import io.promptrank.document.Concept;
import io.promptrank.document.Document;
import io.promptrank.extract.Analysis;
import io.promptrank.extract.text.Transcript;
import io.promptrank.lab.labels.Stems;
import io.promptrank.record.event.Event;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One document's part of a {@link Page}: what the template shows of its text and its phrases. */
public final class HeatMap {
  private static final int MAX_SOURCE = 100_000;

  /** A block of text, cut wherever its marks change. */
  record Paragraph(Transcript.Block block, List<Segments.Segment> segments) {
    /**
     * By most of its letters. A browser goes by the first, and Arabic may open with a product's
     * Latin name.
     */
    public String direction() {
      int lead =
          segments.stream()
              .flatMapToInt(segment -> segment.text().codePoints())
              .map(
                  c ->
                      switch (Character.getDirectionality(c)) {
                        case Character.DIRECTIONALITY_LEFT_TO_RIGHT -> -1;
                        // These scripts leave most vowels out.
                        case Character.DIRECTIONALITY_RIGHT_TO_LEFT,
                            Character.DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC ->
                            2;
                        default -> 0;
                      })
              .sum();
      return lead > 0 ? "rtl" : "ltr";
    }
  }

  /** A label, and its entry if it has one. */
  record Fate(Labels.Label label, @Nullable Entry entry) {}

  /** A field of HTML or Markdown as it was received, less the characters that are {@code over}. */
  record Source(String path, String text, int over) {}

  /** A concept, and the words that name it. */
  record Tagged(Concept concept, String score, List<String> words) {
    private static final int SHOWN = 3;

    static Tagged of(Concept concept, Analysis analysis) {
      Map<String, String> fields = new HashMap<>();
      analysis.input().document().fields().forEach(field -> fields.put(field.path(), field.text()));
      return new Tagged(
          concept,
          String.format(Locale.ROOT, "%.3f", concept.score()),
          concept.occurrences().stream()
              .map(
                  at ->
                      StringUtils.abbreviate(
                          fields.getOrDefault(at.field(), "").substring(at.start(), at.end()), 80))
              .distinct()
              .limit(SHOWN)
              .toList());
    }
  }

  private final Map<String, Object> values = new HashMap<>();

  /** {@code given} are the phrases that the document should get, if any are known. */
  public HeatMap(Event event, Analysis analysis, List<String> given) {
    Transcript transcript = analysis.transcript();
    Stems stems = Stems.in(event.language());
    Labels labels = new Labels(given, transcript, stems);
    int ranked = event.keyphrases().size();
    List<Entry> entries = Entry.allOf(Phrase.allOf(analysis, ranked, transcript), ranked, labels);
    Segments segments = new Segments(transcript, entries, labels);
    List<Transcript.Block> blocks = transcript.blocks();
    List<Fate> fates = fates(labels, entries, stems);

    values.put("event", event);
    values.put(
        "language", Locale.forLanguageTag(event.language()).getDisplayLanguage(Locale.ENGLISH));
    values.put("keyphrases", entries.subList(0, ranked));
    values.put("runnersUp", entries.subList(ranked, entries.size()));
    values.put(
        "concepts",
        analysis.concepts().stream().map(concept -> Tagged.of(concept, analysis)).toList());
    values.put("labels", fates);
    values.put(
        "hits", fates.stream().map(Fate::entry).filter(e -> e != null && e.isKeyphrase()).count());
    values.put("transcript", transcript);
    values.put("paragraphs", blocks.stream().map(b -> new Paragraph(b, segments.of(b))).toList());
    values.put(
        "fields", blocks.stream().filter(b -> !b.title()).map(b -> b.field()).distinct().count());
    values.put("sources", transcript.markedUp().stream().map(HeatMap::source).toList());
  }

  Map<String, Object> values() {
    return values;
  }

  private static List<Fate> fates(Labels labels, List<Entry> entries, Stems stems) {
    Map<String, Entry> byStems = new HashMap<>();
    entries.forEach(entry -> byStems.putIfAbsent(stems.of(entry.phrase().text()), entry));
    return labels.all().stream().map(label -> new Fate(label, byStems.get(label.stems()))).toList();
  }

  private static Source source(Document.Field field) {
    String text = field.text();
    int over = text.codePointCount(0, text.length()) - MAX_SOURCE;
    String shown = over > 0 ? text.substring(0, text.offsetByCodePoints(0, MAX_SOURCE)) : text;
    return new Source(field.path(), shown.replaceAll("\\R", "\n").replace('\0', '\uFFFD'), over);
  }
}
