package io.promptrank.extract.score.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScoreCacheTest {
  @Test
  void answersAgainOnlyTheVerySameQuestion(@TempDir Path folder) {
    new ScoreCache(folder)
        .answer(List.of(new int[] {1, 2}, new int[] {3}), () -> new float[] {-1.5f});
    Memo later = new ScoreCache(folder);
    assertThat(later.answer(List.of(new int[] {1, 2}, new int[] {3}), () -> new float[] {9}))
        .containsExactly(-1.5f);
    assertThat(later.answer(List.of(new int[] {1}, new int[] {2, 3}), () -> new float[] {9}))
        .containsExactly(9);
  }
}
