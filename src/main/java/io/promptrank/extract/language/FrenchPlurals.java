package io.promptrank.extract.language;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The singular of a French noun or adjective. Its gender stays. */
final class FrenchPlurals {
  private static final Map<String, String> IRREGULAR =
      Map.of(
          "travaux", "travail", "vitraux", "vitrail", "coraux", "corail", "émaux", "émail", "baux",
          "bail", "yeux", "œil", "cieux", "ciel");

  private static final Pattern JUST_X =
      Pattern.compile(
          "(?:eau|yau|tériau|^étau|jeu|feu|lieu|dieu|veu|vœu|voeu|bijou|caillou|chou|genou|hibou)x$");

  // Endings that singulars have more often than plurals do.
  private static final Pattern SINGULAR_ENDING =
      Pattern.compile("(?:ais|ois|ès|ïs|ss|ours|[^\\p{L}]s)$");

  private static final Set<String> PLURALS =
      words(
          """
          essais délais balais quais vrais lois rois emplois tournois envois convois renvois parois
          jours séjours tours retours détours contours carrefours fours amours vautours tambours
          """);

  private static final Set<String> UNCHANGED =
      words(
          """
          pays temps corps poids fonds sens univers divers envers travers revers pervers vers tiers
          fils puits printemps repas compas bras matelas tas gras lilas ananas atlas
          dos repos propos héros chaos cosmos gros clos enclos
          avis permis colis tapis souris paradis compromis devis radis paris tennis cannabis logis
          préavis sursis châssis gâchis précis gris mis pris acquis requis soumis admis promis
          virus coronavirus processus consensus campus cursus bonus autobus refus abus surplus fœtus
          tonus sinus blocus dessus dessous confus diffus inclus intrus obus
          pancréas verglas fracas tracas embarras canevas cabas amas marquis débris tournevis brebis maquis
          croquis parvis mépris semis cactus utérus thymus hiatus humus lapsus prospectus terminus
          stimulus syphilis pubis oasis iris remords velours legs mets entremets biceps sas
          environs obsèques fiançailles funérailles vacances mœurs
          taux faux chaux mars sans sous dans plus moins tous nous vous elles depuis alors lors
          """);

  private FrenchPlurals() {}

  static String singular(String word) {
    if (word.indexOf('-') > 0) {
      return compound(word);
    }
    if (word.length() < 4
        || UNCHANGED.contains(word)
        || word.chars().anyMatch(Character::isUpperCase)) {
      return word;
    }
    String shorter = word.substring(0, word.length() - 1);
    if (word.endsWith("x")) {
      String regular = JUST_X.matcher(word).find() ? shorter : word.replaceFirst("aux$", "al");
      return IRREGULAR.getOrDefault(word, regular);
    }
    boolean plural =
        word.endsWith("s") && (PLURALS.contains(word) || !SINGULAR_ENDING.matcher(word).find());
    return plural ? shorter : word;
  }

  /** As in "chefs-d'œuvre" and "grands-parents". */
  private static String compound(String word) {
    return Arrays.stream(word.split("-", -1)).map(FrenchPlurals::singular).collect(joining("-"));
  }

  private static Set<String> words(String text) {
    return Set.of(text.split("\\s+"));
  }
}
