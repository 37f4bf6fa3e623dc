package io.promptrank.lab.baseline;

import com.google.common.primitives.Ints;
import io.promptrank.extract.language.Token;
import io.promptrank.model.graph.Rows;
import io.promptrank.model.runtime.Tokenizer;
import java.util.List;

/**
 * A text in BERT's subwords, which never cross a word's edge.
 *
 * @param starts the index of each token's first, and at last their count
 */
record WordPieces(int[] ids, int[] starts) {
  static WordPieces of(List<Token> tokens, Tokenizer tokenizer) {
    List<int[]> each = tokens.stream().map(token -> tokenizer.encode(token.word().text())).toList();
    return new WordPieces(
        Ints.concat(each.toArray(int[][]::new)), Rows.of(each, ids -> ids.length).starts());
  }
}
