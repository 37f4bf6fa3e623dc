package io.promptrank.language;

import io.promptrank.text.Word;

/**
 * A tagged word.
 *
 * @param sentence the index of its sentence
 * @param base the word as it would end a phrase's key: lower case and singular, unless it is a name
 * @param name whether it is a name or an acronym, which keeps its form in a key
 */
public record Token(
    Word word, Tag tag, int sentence, boolean stopWord, String base, boolean name) {}
