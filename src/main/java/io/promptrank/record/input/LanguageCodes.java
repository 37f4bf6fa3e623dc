package io.promptrank.record.input;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The ways in which other systems name a language. */
public final class LanguageCodes {
  private static final Map<String, String> CODES = codes();

  private LanguageCodes() {}

  /** {@code fr} for {@code fra} or {@code French}, {@code auto} for a blank or {@code und}. */
  public static String of(String name) {
    return CODES.getOrDefault(name.strip().toLowerCase(Locale.ROOT), name);
  }

  private static Map<String, String> codes() {
    Map<String, String> codes = new HashMap<>(Map.of("", "auto", "und", "auto"));
    for (String code : Locale.getISOLanguages()) {
      Locale locale = Locale.forLanguageTag(code);
      codes.put(locale.getISO3Language(), locale.getLanguage());
      codes.put(
          locale.getDisplayLanguage(Locale.ENGLISH).toLowerCase(Locale.ROOT), locale.getLanguage());
    }
    return Map.copyOf(codes);
  }
}
