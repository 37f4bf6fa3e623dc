package io.promptrank.extract.candidate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PhraseTrieTest {
  @Test
  void aPhraseKeepsItsIndexWhateverSharesItsBeginning() {
    Random random = new Random(1);
    PhraseTrie trie = new PhraseTrie();
    Map<List<String>, Integer> indices = new LinkedHashMap<>();
    for (int i = 0; i < 5000; i++) {
      List<String> words =
          random.ints(1 + random.nextInt(7), 0, 3).mapToObj(List.of("a", "ab", "b")::get).toList();
      indices.putIfAbsent(words, indices.size());
      assertThat(trie.add(words)).as("%s", words).isEqualTo(indices.get(words));
    }
    assertThat(trie.size()).isEqualTo(indices.size());
  }
}
