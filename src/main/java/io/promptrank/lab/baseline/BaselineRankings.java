package io.promptrank.lab.baseline;

import io.promptrank.extract.ModelSettings;
import io.promptrank.extract.PipelineSettings;
import io.promptrank.extract.Ranking;
import io.promptrank.extract.candidate.CandidateSource;
import io.promptrank.extract.candidate.NounPhrases;
import io.promptrank.extract.language.detect.TaggedLanguages;
import io.promptrank.extract.rank.PaperScorer;
import io.promptrank.extract.rank.Selector;
import io.promptrank.extract.score.Breakdown;
import io.promptrank.extract.score.CandidateTable;
import io.promptrank.extract.score.Evidence;
import io.promptrank.extract.score.Scorer;
import io.promptrank.model.graph.Engine;
import io.promptrank.model.runtime.SentenceModel;
import io.promptrank.model.runtime.Tokenizer;
import io.promptrank.model.runtime.Turns;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.model.store.ModelFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Makes baselines into rankings, on the words and the candidates that {@code paper} has. */
final class BaselineRankings implements AutoCloseable {
  private final ModelSettings models;
  private final int maxWords;
  private final Map<SentenceModel.Kind, Encoder> encoders = new EnumMap<>(SentenceModel.Kind.class);
  private final List<Runnable> closers = new ArrayList<>();

  private record Encoder(SentenceModel model, Tokenizer tokenizer, int window) {}

  BaselineRankings(PipelineSettings settings) {
    this.models = settings.model();
    this.maxWords = Math.min(PaperScorer.MAX_WORDS, settings.budgets().words());
  }

  /** Fetches and loads any model that it needs. */
  Ranking of(BaselineName name) throws IOException {
    Baseline baseline = baseline(name);
    CandidateSource source = name == BaselineName.YAKE_NGRAMS ? new Ngrams() : new NounPhrases();
    List<Scorer> scorers = List.of(table -> score(baseline, table));
    return new Ranking(
        name.code(),
        "",
        maxWords,
        Ranking.NO_FLOOR,
        new TaggedLanguages(),
        text -> new Ranking.Stages(text, source, scorers, Selector.BEST_FIRST));
  }

  private Baseline baseline(BaselineName name) throws IOException {
    return switch (name) {
      case TEXTRANK -> WordRank.TEXT_RANK;
      case SINGLERANK -> WordRank.SINGLE_RANK;
      case TOPICRANK -> new TopicRank();
      case MULTIPARTITERANK -> new MultipartiteRank();
      case YAKE, YAKE_NGRAMS -> new Yake();
      case EMBEDRANK -> new EmbedRank(encoder(SentenceModel.Kind.ENGLISH).model());
      case SIFRANK -> {
        Encoder own = encoder(SentenceModel.Kind.ENGLISH);
        yield new SifRank(own.model(), own.tokenizer(), own.window());
      }
      case MDERANK -> {
        Encoder own = encoder(SentenceModel.Kind.BERT);
        yield new MdeRank(own.model(), own.tokenizer(), own.window());
      }
    };
  }

  private static void score(Baseline baseline, CandidateTable table) {
    List<Evidence> contenders =
        table.contenders().stream()
            .sorted(Comparator.comparingInt(one -> one.candidate().first().from()))
            .toList();
    if (contenders.isEmpty()) {
      return;
    }
    double[] scores =
        baseline.score(table.text(), contenders.stream().map(Evidence::candidate).toList());
    for (int i = 0; i < scores.length; i++) {
      if (!Double.isNaN(scores[i])) {
        contenders
            .get(i)
            .score(scores[i], scored -> new Breakdown(Breakdown.Rule.PRODUCT, List.of()));
      }
    }
  }

  private Encoder encoder(SentenceModel.Kind kind) throws IOException {
    Encoder known = encoders.get(kind);
    if (known != null) {
      return known;
    }
    Engine engine = models.hardware().choose();
    ModelFiles files = models.store().open(kind.repository());
    Tokenizer tokenizer = new Tokenizer(files);
    closers.add(tokenizer::close);
    var model = new SentenceModel(kind, files, engine, tokenizer, Turns.NONE, new WorkMetrics());
    closers.add(model::close);
    tokenizer.await();
    model.await();
    Encoder loaded = new Encoder(model, tokenizer, kind.subwords());
    encoders.put(kind, loaded);
    return loaded;
  }

  @Override
  public void close() {
    closers.forEach(Runnable::run);
  }
}
