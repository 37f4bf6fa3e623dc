package io.promptrank.extract.language;

import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The singular of an English noun. A stemmer will not do: a key is shown to people as a facet. */
final class EnglishPlurals {
  private static final Map<String, String> IRREGULAR =
      Arrays.stream(
              """
              children:child men:man women:woman feet:foot teeth:tooth geese:goose mice:mouse
              oxen:ox criteria:criterion phenomena:phenomenon automata:automaton bacteria:bacterium
              spectra:spectrum strata:stratum curricula:curriculum maxima:maximum minima:minimum
              optima:optimum equilibria:equilibrium corpora:corpus genera:genus schemata:schema
              fungi:fungus nuclei:nucleus stimuli:stimulus radii:radius loci:locus moduli:modulus
              cacti:cactus alumni:alumnus formulae:formula antennae:antenna larvae:larva
              vertebrae:vertebra matrices:matrix vertices:vertex indices:index vortices:vortex
              appendices:appendix simplices:simplex polyhedra:polyhedron tetrahedra:tetrahedron
              axes:axis crises:crisis oases:oasis diagnoses:diagnosis prognoses:prognosis
              knives:knife wives:wife midwives:midwife lives:life leaves:leaf loaves:loaf
              thieves:thief hooves:hoof scarves:scarf halves:half calves:calf shelves:shelf
              wolves:wolf elves:elf selves:self quizzes:quiz buses:bus gases:gas lenses:lens
              biases:bias aliases:alias atlases:atlas canvases:canvas irises:iris menus:menu
              gurus:guru bureaus:bureau plateaus:plateau taxis:taxi skis:ski wikis:wiki
              emojis:emoji tsunamis:tsunami apis:api cpus:cpu gpus:gpu
              """
                  .split("\\s+"))
          .map(pair -> pair.split(":", 2))
          .collect(Collectors.toUnmodifiableMap(pair -> pair[0], pair -> pair[1]));

  private static final Set<String> UNCHANGED =
      Set.of(
          """
          news series species means gas lens bias alias atlas canvas chaos cosmos ethos asbestos
          pancreas diabetes measles mumps rabies herpes rickets aids headquarters clothes goods
          scissors trousers jeans outskirts premises kudos christmas overseas ios macos https
          physics mathematics economics politics ethics statistics analytics robotics genetics
          genomics linguistics electronics mechanics dynamics thermodynamics aerodynamics optics
          acoustics semantics logistics graphics informatics bioinformatics kinetics kinematics
          athletics gymnastics aesthetics ergonomics diagnostics forensics photonics
          """
              .split("\\s+"));

  private static final Pattern JUST_S =
      Pattern.compile(
          "(?:movie|cookie|calorie|zombie|rookie|selfie|smoothie|brownie|prairie|hoodie|goalie"
              + "|^[dlpt]ie|cache|^ache|[dhky]ache|niche|cliche|avalanche|tranche|moustache)s$");
  private static final Pattern ADDS_ES =
      Pattern.compile(
          "(?:ss|sh|ch|x|zz|tz|(?:vir|stat|bon|camp|cens|foc|surpl|sin|fet|octop|apparat)us"
              + "|(?:potat|tomat|her|ech|volcan|tornad|mosquit|carg|vet|embarg|torped|zer)o)es$");
  private static final Pattern GREEK = Pattern.compile("(?:lys|thes)es$");
  private static final Pattern MEN =
      Pattern.compile(
          "(?:wo|fisher|fire|police|sales|spokes|chair|business|gun|congress|work)men$");
  private static final Pattern NOT_PLURAL = Pattern.compile("(?:ss|us|is|[^\\p{L}]s)$");
  private static final Pattern ACRONYM_PLURAL = Pattern.compile("\\p{Lu}{2}s$");

  private EnglishPlurals() {}

  /** Takes a word in lower case, or an acronym in its own. */
  static String singular(String word) {
    int hyphen = word.lastIndexOf('-');
    if (hyphen > 0) {
      return word.substring(0, hyphen + 1) + singular(word.substring(hyphen + 1));
    }
    String irregular = IRREGULAR.get(word);
    if (irregular != null) {
      return irregular;
    }
    if (!word.endsWith("s")) {
      return word.endsWith("men") && MEN.matcher(word).find() ? less(word, 2) + "an" : word;
    }
    if (word.chars().anyMatch(Character::isUpperCase)) {
      return ACRONYM_PLURAL.matcher(word).find() ? less(word, 1) : word;
    }
    if (word.length() < 4
        || word.contains(".")
        || UNCHANGED.contains(word)
        || NOT_PLURAL.matcher(word).find()) {
      return word;
    }
    if (!word.endsWith("es") || JUST_S.matcher(word).find()) {
      return less(word, 1);
    }
    if (word.endsWith("ies")) {
      return less(word, 3) + "y";
    }
    if (GREEK.matcher(word).find()) {
      return less(word, 2) + "is";
    }
    return less(word, ADDS_ES.matcher(word).find() ? 2 : 1);
  }

  private static String less(String word, int letters) {
    return word.substring(0, word.length() - letters);
  }
}
