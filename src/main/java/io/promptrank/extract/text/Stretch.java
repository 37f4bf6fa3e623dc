package io.promptrank.extract.text;

/** The characters of a {@link Transcript} from {@code start} up to {@code end}. */
public record Stretch(int start, int end) {}
