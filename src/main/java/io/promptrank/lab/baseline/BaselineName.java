package io.promptrank.lab.baseline;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The baselines, in the order of their table. */
public enum BaselineName {
  TEXTRANK,
  SINGLERANK,
  TOPICRANK,
  MULTIPARTITERANK,
  YAKE,
  /** On its own candidates, as it was published. */
  YAKE_NGRAMS,
  EMBEDRANK,
  SIFRANK,
  MDERANK;

  private static final String ALL = "all";

  public String code() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /**
   * Those that were typed. {@code all} leaves out MDERank, which is a hundred times slower than
   * any.
   *
   * @throws IllegalArgumentException for a name that is none
   */
  public static Set<BaselineName> named(List<String> typed) {
    Set<BaselineName> named = EnumSet.noneOf(BaselineName.class);
    for (String name : typed) {
      String code = name.strip().toLowerCase(Locale.ROOT);
      List<BaselineName> meant =
          Arrays.stream(values())
              .filter(one -> code.equals(ALL) ? one != MDERANK : one.code().equals(code))
              .toList();
      if (meant.isEmpty()) {
        throw new IllegalArgumentException(
            "--baselines has '%s', which is not one of %s, %s"
                .formatted(
                    name,
                    ALL,
                    Arrays.stream(values()).map(BaselineName::code).collect(joining(", "))));
      }
      named.addAll(meant);
    }
    return named;
  }
}
