package io.promptrank.extract.candidate;

/** A phrase that another tagger found, and the index of its first token, punctuation included. */
public record GivenCandidate(String phrase, int position) {}
