package io.promptrank.lab.evaluate;

import io.promptrank.extract.language.English;
import io.promptrank.extract.rank.PaperSettings;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** An experiment on the paper's ranking, which varies one thing and keeps the rest. */
public enum Ablation {
  POSITION("position penalty", false),
  TEMPLATE_LENGTH("words in the prompt", true),
  TEMPLATE_CONTENT("wording of the prompt", false),
  ALPHA("alpha", true),
  GAMMA("gamma", true),
  MODEL("model", false);

  /**
   * One run of an experiment.
   *
   * @param prompt the templates, where they are what varies; otherwise empty
   * @param baseline whether the others are compared with this one
   */
  public record Variant(
      String label, String prompt, String model, PaperSettings paper, boolean baseline) {}

  private static final String PAPERS_WORDS = "This book mainly talks about";

  private static final List<String> LENGTHS =
      List.of(
          "",
          "Book about",
          PAPERS_WORDS,
          "This book has several chapters and it mainly talks about",
          "Anyone who reads this book from its first page to its last will soon see that it mainly talks about");

  /** What the text is called, and five words. The last is a control: it asks for no subject. */
  private static final List<Map.Entry<String, String>> WORDINGS =
      List.of(
          Map.entry("Book", PAPERS_WORDS),
          Map.entry("Article", "This article is largely about"),
          Map.entry("Text", "Keywords for this text are"),
          Map.entry("Recipe", "This recipe needs lots of"));

  private static final List<Double> ALPHAS = List.of(0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0);
  private static final List<Double> GAMMAS = List.of(1.2e6, 1.2e7, 4e7, 1.2e8, 4e8, 1.2e9, 1.2e10);

  private final String subject;
  private final boolean ordered;

  Ablation(String subject, boolean ordered) {
    this.subject = subject;
    this.ordered = ordered;
  }

  /** Its name on the command line. */
  public String code() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** What it varies. */
  public String subject() {
    return subject;
  }

  /** Whether its variants lie on a scale. */
  public boolean ordered() {
    return ordered;
  }

  /**
   * The runs, of which one is the baseline: that with the user's own value, or the paper's prompt.
   *
   * @param others the models to compare with {@code model}
   */
  public List<Variant> variants(String model, PaperSettings paper, List<String> others) {
    PaperSettings unplaced = paper.withGamma(PaperSettings.NO_POSITION);
    Stream<Variant> variants =
        switch (this) {
          case POSITION ->
              Stream.of(
                  new Variant("on", "", model, paper, true),
                  new Variant("off", "", model, unplaced, false));
          case TEMPLATE_LENGTH ->
              LENGTHS.stream().map(w -> prompted("" + count(w), "Book", w, model, unplaced));
          case TEMPLATE_CONTENT ->
              WORDINGS.stream()
                  .map(w -> prompted(w.getKey(), w.getKey(), w.getValue(), model, unplaced));
          case ALPHA ->
              scale(ALPHAS, paper.alpha())
                  .map(a -> varied(a.toString(), model, paper.withAlpha(a), paper));
          case GAMMA ->
              scale(GAMMAS, paper.gamma())
                  .map(g -> varied(scientific(g), model, paper.withGamma(g), paper));
          case MODEL ->
              Stream.concat(Stream.of(model), others.stream())
                  .distinct()
                  .map(name -> new Variant(name, "", name, paper, name.equals(model)));
        };
    return variants.toList();
  }

  private static Variant varied(
      String label, String model, PaperSettings paper, PaperSettings own) {
    return new Variant(label, "", model, paper, paper.equals(own));
  }

  private static Variant prompted(
      String label, String kind, String words, String model, PaperSettings paper) {
    String encoder = English.PROMPTS.encoder().replace("Book", kind);
    String decoder = (words + " {phrase} .").strip();
    return new Variant(
        label,
        encoder + "  " + decoder,
        model,
        paper.withEncoder(encoder).withDecoder(decoder),
        words.equals(PAPERS_WORDS));
  }

  private static long count(String words) {
    return words.isEmpty() ? 0 : 1 + words.chars().filter(c -> c == ' ').count();
  }

  private static Stream<Double> scale(List<Double> values, double own) {
    return Stream.concat(values.stream(), Stream.of(own)).distinct().sorted();
  }

  private static String scientific(double value) {
    return new DecimalFormat("0.#####E0", DecimalFormatSymbols.getInstance(Locale.ROOT))
        .format(value)
        .replace('E', 'e');
  }
}
