package io.promptrank.extract.score.query;

import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Ints;
import io.promptrank.model.runtime.Tokenizer;
import java.util.Arrays;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A prompt with one slot. Control tokens count in the prompt's own words, and never in what fills
 * the slot. The filling is tokenized together with the words around it, as the model would see it.
 */
final class Template {
  private final Tokenizer tokenizer;
  private final int[] head;
  private final String before;
  private final String after;
  private final int[] tail;
  private final int[] beforeAlone;
  private final int[] afterAlone;

  /** Tokens, of which those from {@code start} to {@code end} are the filling's. */
  record Filled(int[] tokens, int start, int end) {}

  Template(String template, String slot, Tokenizer tokenizer) {
    this.tokenizer = tokenizer;
    int slotStart = template.indexOf(slot);
    Pattern control =
        Pattern.compile(
            tokenizer.controlTokens().keySet().stream().map(Pattern::quote).collect(joining("|")));
    String left = template.substring(0, slotStart);
    String right = template.substring(slotStart + slot.length());
    int headEnd = control.matcher(left).results().mapToInt(MatchResult::end).max().orElse(0);
    before = left.substring(headEnd);
    after = control.split(right, 2)[0];
    head = withControls(left.substring(0, headEnd), control, tokenizer);
    tail = withControls(right.substring(after.length()), control, tokenizer);
    // A space before the slot belongs to the filling's first word.
    beforeAlone = tokenizer.encode(before.stripTrailing());
    afterAlone = tokenizer.encode(after);
  }

  private static int[] withControls(String text, Pattern control, Tokenizer tokenizer) {
    IntStream.Builder tokens = IntStream.builder();
    int at = 0;
    for (Matcher next = control.matcher(text); next.find(); at = next.end()) {
      Arrays.stream(tokenizer.encode(text.substring(at, next.start()))).forEach(tokens);
      tokens.add(tokenizer.controlTokens().getOrDefault(next.group(), 0));
    }
    return Ints.concat(tokens.build().toArray(), tokenizer.encode(text.substring(at)));
  }

  Filled fill(String filling) {
    int[] middle = tokenizer.encode(before + filling + after);
    int start = 0;
    while (start < Math.min(beforeAlone.length, middle.length)
        && middle[start] == beforeAlone[start]) {
      start++;
    }
    int end = middle.length;
    int matched = afterAlone.length;
    while (end > start && matched > 0 && middle[end - 1] == afterAlone[matched - 1]) {
      end--;
      matched--;
    }
    int[] tokens = Ints.concat(head, middle, tail);
    return new Filled(tokens, head.length + start, head.length + end);
  }
}
