package io.promptrank.lab.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.promptrank.lab.labels.Stems;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SummaryTest {
  private static final Marks RIGHT = marks(List.of("tea"), "tea");
  private static final Marks WRONG = marks(List.of("tea"), "milk");

  @Test
  void onlyThePapersRulerLetsASingularAndItsPluralBothHit() {
    List<String> labels = List.of("heat pump", "grid", "boiler");
    Summary set = of(marks(labels, "Heat Pumps", "heat pumps", "heat pump", "a", "b", "c", "grid"));

    // Two of five phrases hit, of three labels; "grid" is sixth.
    assertThat(set.at(Ruler.PAPER, 5).f1()).isEqualTo(50);
    assertThat(set.at(Ruler.PAPER, 10).recall()).isEqualTo(100);
    // Merging makes room for "grid".
    assertThat(set.at(Ruler.MERGED, 5).precision()).isEqualTo(40);
    assertThat(set.at(Ruler.MERGED, 10).recall()).isCloseTo(66.67, within(0.01));
  }

  @Test
  void poolsCountsOverDocumentsAndAveragesFiguresOverSets() {
    Summary pooled = of(RIGHT, marks(List.of("a", "b", "c"), "x", "y", "z"));

    assertThat(pooled.at(Ruler.PAPER, 5).f1()).isEqualTo(25);
    assertThat(Summary.mean(List.of(pooled, of(RIGHT))).at(Ruler.PAPER, 5).f1()).isEqualTo(62.5);
  }

  @Test
  void nothingToCountIsZero() {
    Accuracy accuracy = of(marks(List.of())).at(Ruler.MERGED, 15);

    assertThat(List.of(accuracy.precision(), accuracy.recall(), accuracy.f1())).containsOnly(0.0);
  }

  @Test
  void countsTheLabelsAmongTheCandidates() {
    Prediction prediction = new Prediction(List.of(), List.of("Heat pumps", "heat pump", "gas"));

    assertThat(
            of(new Marks(List.of("heat pump", "a", "b", "c"), prediction, Stems.in("en")))
                .amongCandidates())
        .hasValue(25);
    assertThat(of(RIGHT).amongCandidates()).isEmpty();
  }

  @Test
  void theIntervalIsThatOfAProportionAndRepeats() {
    List<Marks> all = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      all.add(RIGHT);
      all.add(WRONG);
    }
    Summary set = Summary.of("coin", all);
    Bootstrap interval = set.at(Ruler.PAPER, 5).interval();

    // 1.96 * sqrt(0.5 * 0.5 / 400) is 4.9 points.
    assertThat(interval.low()).isCloseTo(45.1, within(0.5));
    assertThat(interval.high()).isCloseTo(54.9, within(0.5));
    assertThat(Summary.of("again", all).at(Ruler.PAPER, 5).interval().low())
        .isEqualTo(interval.low());
    assertThat(Summary.mean(List.of(set, of(RIGHT))).at(Ruler.PAPER, 5).interval().low())
        .isCloseTo(72.55, within(0.25));
  }

  @Test
  void aPublishedSetIsKnownByItsNameAndSize() {
    List<Marks> all = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      assertThat(PublishedSet.f1Of("semeval2010.jsonl", i, 1506)).isEmpty();
      all.add(marks(Collections.nCopies(i < 6 ? 16 : 15, "tea")));
    }
    Summary known = Summary.of("SemEval-2010-test.jsonl", all);

    assertThat(known.published()).containsExactly(17.24, 20.66, 21.35);
    assertThat(Summary.of("tickets.jsonl", all).published()).isEmpty();
    assertThat(PublishedSet.f1Of("semeval2010.jsonl", 100, 1500)).isEmpty();
    assertThat(Summary.mean(List.of(known, of(RIGHT))).published()).isEmpty();
  }

  private static Marks marks(List<String> labels, String... phrases) {
    return new Marks(
        labels,
        new Prediction(Stream.of(phrases).map(p -> new Prediction.Scored(p, 0)).toList(), null),
        Stems.in("en"));
  }

  private static Summary of(Marks... documents) {
    return Summary.of("set", List.of(documents));
  }
}
