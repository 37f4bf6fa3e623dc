package io.promptrank.lab.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.TestModels;
import io.promptrank.document.Document;
import io.promptrank.document.Markup;
import io.promptrank.extract.candidate.Candidate;
import io.promptrank.extract.candidate.CandidateSource;
import io.promptrank.extract.candidate.NounPhrases;
import io.promptrank.extract.candidate.PhraseList;
import io.promptrank.extract.candidate.Span;
import io.promptrank.extract.candidate.TaggedText;
import io.promptrank.extract.language.Language;
import io.promptrank.extract.text.Prose;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.runtime.SentenceModel;
import io.promptrank.model.runtime.Tokenizer;
import io.promptrank.model.runtime.Turns;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.model.store.ModelFiles;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

/** Each text is small enough to work out. With damping d = 0.85, ranks add up to 1. */
class BaselinesTest {
  private static final Language ENGLISH = Language.english(Language.Reading.TAGGER);
  private static final Offset<Double> CLOSE = Offset.offset(1e-5);

  private static Map<String, Double> scores(Baseline baseline, String text) {
    return scores(baseline, new NounPhrases(), text);
  }

  private static Map<String, Double> scores(
      Baseline baseline, CandidateSource source, String text) {
    TaggedText tagged =
        TaggedText.of(
            Prose.read(Document.of(text), Markup.PLAIN, 512),
            ENGLISH,
            new PhraseList(List.of(), ENGLISH));
    List<Candidate> candidates = source.find(tagged);
    double[] scores = baseline.score(tagged, candidates);
    Map<String, Double> byPhrase = new LinkedHashMap<>();
    candidates.forEach(one -> byPhrase.put(one.spelling(), scores[byPhrase.size()]));
    return byPhrase;
  }

  /** The middle of a star of three: m = 0.05 + d (1 - m), however its two links are weighted. */
  private static final double MIDDLE = 0.9 / 1.85;

  private static double tip(double share) {
    return 0.05 + 0.85 * share * MIDDLE;
  }

  @Test
  void textRankLinksNeighboursOnce() {
    // heat - pump - water, though the first link occurs twice.
    var scores = scores(WordRank.TEXT_RANK, "The heat pump and the water pump and the heat pump");

    assertThat(scores).containsOnlyKeys("heat pump", "water pump");
    assertThat(scores.values())
        .allSatisfy(score -> assertThat(score).isCloseTo(MIDDLE + tip(0.5), CLOSE));
  }

  @Test
  void singleRankCountsEachMeetingWithinTenTokens() {
    // The pump meets the boiler twice and the valve once. The valve is eleven from the second
    // boiler.
    var scores =
        scores(
            WordRank.SINGLE_RANK,
            "The boiler or the boiler is not for the pump or it is for the valve");

    assertThat(scores).containsOnlyKeys("boiler", "pump", "valve");
    assertThat(scores.get("pump")).isCloseTo(MIDDLE, CLOSE);
    assertThat(scores.get("boiler")).isCloseTo(tip(2 / 3.0), CLOSE);
    assertThat(scores.get("valve")).isCloseTo(tip(1 / 3.0), CLOSE);
  }

  /** The phrases start at tokens 1, 5 and 8, and the pumps share one of three stems. */
  private static final String TWO_TOPICS = "The heat pump and the boiler and the water pump";

  @Test
  void topicRankGivesEachTopicsFirstPhrase() {
    var scores = scores(new TopicRank(), TWO_TOPICS);

    assertThat(scores.get("heat pump")).isCloseTo(0.5, CLOSE);
    assertThat(scores.get("boiler")).isCloseTo(0.5, CLOSE);
    assertThat(scores.get("water pump")).isNaN();
  }

  @Test
  void topicRankWeighsALinkByNearness() {
    // At 1, 4 and 7, the ends are linked by 1/6 and to the middle by 1/3: m = 0.05 + d 2/3 (1 - m).
    var scores = scores(new TopicRank(), "The boiler or the pump or the valve");

    double middle = (0.05 + 0.85 * 2 / 3) / (1 + 0.85 * 2 / 3);
    assertThat(scores.get("pump")).isCloseTo(middle, CLOSE);
    assertThat(scores.get("valve")).isCloseTo((1 - middle) / 2, CLOSE);
  }

  @Test
  void aTopicIsJudgedByTheMeanOverAllItsMembers() {
    // The last is 1/3 like the first, and unlike the second: 1/6 on average, under a quarter.
    var scores = scores(new TopicRank(), "The heat pump and the pump and the heat wave");

    assertThat(scores.get("pump")).isNaN();
    assertThat(scores.get("heat wave")).isCloseTo(0.5, CLOSE);
  }

  @Test
  void multipartiteRankPromotesEachTopicsFirstPhrase() {
    var scores = scores(new MultipartiteRank(), TWO_TOPICS);

    double toSecond = 1 / 3.0;
    double toFirst = 1 / 4.0 + 1.1 * Math.exp(1 / 2.0) * toSecond;
    assertThat(scores.get("boiler")).isCloseTo(MIDDLE, CLOSE);
    assertThat(scores.get("heat pump")).isCloseTo(tip(toFirst / (toFirst + toSecond)), CLOSE);
    assertThat(scores.get("water pump")).isCloseTo(tip(toSecond / (toFirst + toSecond)), CLOSE);
  }

  @Test
  void phrasesThatStartTogetherAreOneTokenApart() {
    CandidateSource nested =
        text ->
            List.of(
                new Candidate(text, List.of(new Span(0, 1))),
                new Candidate(text, List.of(new Span(0, 5))));

    assertThat(scores(new MultipartiteRank(), nested, "heat pump water boiler system").values())
        .containsExactly(0.5, 0.5);
  }

  @Test
  void yakeWeighsWordsByPlaceCaseAndContext() {
    // Each word occurs once, in the only sentence, so its frequency and its spread are 1.
    var scores = scores(new Yake(), new Ngrams(), "boilers from Vaillant");

    double place = Math.log(Math.log(3));
    double boilers = 2 * place / (2 / 2.0);
    double vaillant = 2 * place / (1 + 2 / 2.0);
    assertThat(scores).containsOnlyKeys("boilers", "boilers from Vaillant", "Vaillant");
    assertThat(scores.get("boilers")).isCloseTo(-boilers / (1 + boilers), CLOSE);
    assertThat(scores.get("boilers from Vaillant"))
        .isCloseTo(-boilers * vaillant / (1 + boilers + vaillant), CLOSE);
  }

  @Test
  void mdeRankMasksEachSubwordOfEachOccurrence() {
    int[] text = {7, 8, 7, 8, 9, 7, 8};

    // The second is only the start of a longer word.
    assertThat(MdeRank.masked(text, new int[] {0, 2, 5, 7}, new int[] {7, 8}, 0))
        .containsExactly(0, 0, 7, 8, 9, 0, 0);
  }

  @Test
  void theMethodsWithAnEncoderPutTheSubjectAboveAnAside() throws IOException {
    var kind = SentenceModel.Kind.ENGLISH;
    ModelFiles files = TestModels.open(kind.repository());
    try (Tokenizer tokenizer = new Tokenizer(files);
        var model =
            new SentenceModel(kind, files, Engine.INT8, tokenizer, Turns.NONE, new WorkMetrics())) {
      for (Baseline baseline :
          List.of(
              new EmbedRank(model),
              new SifRank(model, tokenizer, 20),
              new MdeRank(model, tokenizer, 20))) {
        var scores =
            scores(
                baseline,
                "In a way, a heat pump is a fridge. A heat pump warms the house, and a heat pump needs less power than a boiler.");

        assertThat(Collections.max(scores.keySet(), Comparator.comparing(scores::get)))
            .as("%s", baseline)
            .isEqualTo("heat pump");
        assertThat(scores.get("fridge")).isGreaterThan(scores.get("way"));
      }
    }
  }
}
