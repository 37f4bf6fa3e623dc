package io.promptrank.extract.score.query;

/**
 * What to ask the decoder about one phrase.
 *
 * @param tokens the start token, the prompt and the phrase
 * @param firstScored the first of them whose log-probability is wanted; at least 1
 * @param endings the tokens that would end the phrase, by following it
 */
record Continuation(int[] tokens, int firstScored, int[] endings) {}
