package io.promptrank.extract;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Futures;
import io.promptrank.document.Document;
import io.promptrank.document.Options;
import io.promptrank.extract.rank.PaperSettings;
import io.promptrank.extract.score.Evidence;
import io.promptrank.model.runtime.Hardware;
import io.promptrank.model.runtime.WorkMetrics;
import io.promptrank.model.store.ModelStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** Documents in flight share a model's runs, and none can tell. */
class SharedRunsTest {
  private static final int CALLERS = 12;

  @Test
  void shortDocumentsShareRunsAndGetTheVeryScoresThatTheyGetAlone() throws Exception {
    Random random = new Random(19);
    List<String> words = List.of(Files.readString(Path.of("load-tests/texts.txt")).split("\\s+"));
    List<Document> documents = new ArrayList<>();
    for (int length : random.ints(36, 1, 30).toArray()) {
      int from = random.nextInt(words.size() - 200);
      int count = documents.size() % CALLERS == 0 ? 120 : length;
      documents.add(Document.of(String.join(" ", words.subList(from, from + count))));
    }
    documents.addAll(List.of(Document.of("boiler"), Document.of(""), Document.of("熱ポンプが故障した")));
    WorkMetrics metrics = new WorkMetrics();
    ExecutorService callers = Executors.newFixedThreadPool(CALLERS);
    try (Pipeline pipeline = open(metrics)) {
      List<List<Double>> alone = documents.stream().map(one -> scores(pipeline, one)).toList();
      long runsAlone = metrics.runs();
      assertThat(metrics.runDocuments()).isEqualTo(runsAlone);

      List<Future<List<Double>>> together =
          documents.stream().map(one -> callers.submit(() -> scores(pipeline, one))).toList();

      assertThat(Lists.transform(together, Futures::getUnchecked)).isEqualTo(alone);
      assertThat(metrics.runs() - runsAlone).isLessThan(runsAlone * 2 / 3);
    } finally {
      callers.shutdownNow();
    }
  }

  @Test
  void theSampleThatVouchesForTheModelsReachesEachOfThem() throws IOException {
    WorkMetrics metrics = new WorkMetrics();
    try (Pipeline pipeline = open(metrics)) {
      pipeline.warm();
    }

    assertThat(WorkMetrics.Stage.values()).allMatch(stage -> metrics.nanos(stage) > 0);
  }

  private static Pipeline open(WorkMetrics metrics) throws IOException {
    var store = new ModelStore(ModelStore.defaultCacheDir(), false, (task, done, total) -> {});
    var settings =
        new PipelineSettings(
            new ModelSettings(
                null, new Hardware(Hardware.Device.CPU, Hardware.Precision.AUTO), store),
            Rankings.DEFAULT,
            PaperSettings.PUBLISHED,
            Budgets.DEFAULT,
            Options.NONE,
            1);
    return Pipeline.open(settings, metrics);
  }

  /** Of every candidate, and before any rounding. */
  private static List<Double> scores(Pipeline pipeline, Document document) {
    return pipeline.analyse(document).table().all().stream().map(Evidence::score).toList();
  }
}
