package io.promptrank.extract.language;

import io.promptrank.extract.text.Word;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** French. */
public final class French implements Grammar {
  private static final String TAGGER = "opennlp-fr-ud-gsd-pos-1.3-2.5.4.bin";

  private static final String NOUNS = "T?N(?:T?N|A)*9?";
  private static final String CORE = "A{0,2}" + NOUNS;

  // As in "bureau de vote", "ministère de l'Intérieur" and "gaz à effet de serre".
  private static final Phrasing PHRASING =
      new TagPattern(
          Map.ofEntries(
              Map.entry("de", 'd'),
              Map.entry("d'", 'd'),
              Map.entry("du", 'u'),
              Map.entry("des", 'u'),
              Map.entry("la", 'l'),
              Map.entry("l'", 'l'),
              Map.entry("à", 'a'),
              Map.entry("au", 'e'),
              Map.entry("aux", 'e'),
              Map.entry("en", 'e'),
              Map.entry("sans", 'e'),
              Map.entry("&", 'e'),
              Map.entry("le", 'x'),
              Map.entry("les", 'x')),
          Pattern.compile(CORE + "(?:[da]" + NOUNS + ")?"),
          Pattern.compile(CORE + "(?:(?:dl?|[uae])" + CORE + "){0,2}"),
          Pattern.compile("N[da]N"));

  private static final Pattern ELISION =
      Pattern.compile("(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu)'(?=.)", Pattern.CASE_INSENSITIVE);
  private static final Pattern PARTICIPLE = Pattern.compile("(?:é|[iu]|it|ert|int)e?s?$");
  private static final Pattern VERB_AND_SUBJECT =
      Pattern.compile("(?!rendez-vous).*-(?:je|tu|ils?|elles?|on|nous|vous|ce|moi)");
  private static final Pattern STRAY_LETTER = Pattern.compile("[b-xz]");
  private static final float UNLIKELY = 0.02f;

  /** As in "suite à" and "grâce au". */
  private static final Set<String> PREPOSITION_NOUNS = Set.of("suite", "grâce", "face");

  // Not those that English borrows, as in "soup du jour" and "à la carte".
  private static final Set<String> TELLTALES =
      Set.of(
          ("le les l' une des et est sont sera ont été je j' il nous vous ne n' pas qu' c' ce cette"
                  + " mon ma mes avec pour dans sur très depuis mais")
              .split(" "));

  // With a capital, one of these opens a name, or a sentence after one that lacks its full stop.
  private static final Set<String> OPENERS =
      Set.of(
          ("Le La Les L' Un Une De D' Du Des Ce Cette Ces C' Il Elle Ils Elles On Nous Vous"
                  + " Je J' En Au Dans Pour Mais Et")
              .split(" "));
  private static final Set<String> ASIDES =
      Set.of(
          ("lundi mardi mercredi jeudi vendredi samedi dimanche hier aujourd'hui demain"
                  + " janvier février avril mai juin juillet août septembre octobre novembre décembre"
                  + " bonjour bonsoir salut merci cordialement svp stp mme mlle monsieur madame")
              .split(" "));

  @Override
  public String code() {
    return "fr";
  }

  @Override
  public WordTagger loadTagger() throws IOException {
    return new StockTagger(TAGGER, French::amended);
  }

  private static Tagging amended(List<String> sentence, List<Tagging> taggings, int at) {
    String word = sentence.get(at);
    Tagging tagging = taggings.get(at);
    Tag before = at == 0 ? Tag.OTHER : taggings.get(at - 1).tag();
    Tag after = at + 1 == sentence.size() ? Tag.OTHER : taggings.get(at + 1).tag();
    // A noun seldom stands between another and a determiner, and a verb often does.
    boolean takesObject =
        tagging.tag() == Tag.NOUN
            && (before.isNoun() || before == Tag.CONJUNCTION)
            && (after == Tag.DETERMINER || after == Tag.NUMBER)
            && tagging.probability(Tag.VERB) > UNLIKELY;
    if (takesObject || VERB_AND_SUBJECT.matcher(word).matches()) {
      return Tagging.certain(Tag.VERB);
    }
    // The corpus calls the participle in "groupes armés" a verb.
    boolean participle =
        (before.isNoun() || before == Tag.ADJECTIVE) && PARTICIPLE.matcher(word).find();
    return participle ? tagging.moved(Tag.VERB, Tag.PARTICIPLE) : tagging;
  }

  @Override
  public Set<String> telltales() {
    return TELLTALES;
  }

  @Override
  public Phrasing phrasing() {
    return PHRASING;
  }

  @Override
  public Prompts prompts() {
    return new Prompts(
        "Livre : \"{text}\"", "Ce livre parle surtout de {phrase} .", "Mots-clés :", "Résumé :");
  }

  @Override
  public boolean suitsSentenceModel() {
    return false;
  }

  /** "L'eau" is two words, and "aujourd'hui" is one. */
  @Override
  public List<Word> split(List<Word> sentence) {
    List<Word> words = new ArrayList<>();
    for (Word word : sentence) {
      Word rest = word;
      Matcher elision = ELISION.matcher(word.text());
      while (rest.kind() == Word.Kind.LETTERS && elision.reset(rest.text()).lookingAt()) {
        words.add(rest.part(0, elision.end()));
        rest = rest.part(elision.end(), rest.text().length());
      }
      words.add(rest);
    }
    return words;
  }

  @Override
  public String singular(String word) {
    return FrenchPlurals.singular(word);
  }

  /** A capital within a sentence makes a name of a day or a month, and of the planet Mars. */
  @Override
  public boolean isAside(List<Word> sentence, int at, Casing casing) {
    Word word = sentence.get(at);
    boolean name = at > 0 && casing == Casing.SENTENCE && word.isCapitalised();
    boolean preposition =
        PREPOSITION_NOUNS.contains(word.lowerCase())
            && at + 1 < sentence.size()
            && sentence.get(at + 1).lowerCase().matches("à|aux?");
    return preposition
        || isEnding(sentence, at)
        || word.text().equals("mars")
        || word.text().equals("M.")
        || word.text().equals("Mme")
        || (!name && ASIDES.contains(word.lowerCase()));
  }

  /** As in "salarié·e·s" and "client(e)s", or a letter that another sign has cut off. */
  private static boolean isEnding(List<Word> sentence, int at) {
    Word word = sentence.get(at);
    boolean attached =
        at > 1
            && "·•()".contains(sentence.get(at - 1).text())
            && sentence.get(at - 2).end() + 1 == word.start();
    return word.kind() == Word.Kind.LETTERS
        && !word.isCapitalised()
        && (attached || STRAY_LETTER.matcher(word.text()).matches());
  }

  /** French capitalises little but names, such as "Le Monde", "L'Oréal" and "vitamine D". */
  @Override
  public boolean isPartOfName(List<Word> sentence, List<Tagging> taggings, int at) {
    Word word = sentence.get(at);
    if (at == 0 || !word.isCapitalised() || sentence.get(at - 1).kind() != Word.Kind.LETTERS) {
      return false;
    }
    return OPENERS.contains(word.text())
        ? at + 1 < sentence.size() && sentence.get(at + 1).isCapitalised()
        : word.text().length() > 1 || taggings.get(at - 1).tag().isNoun();
  }

  @Override
  public Role roleOf(String word) {
    return switch (word) {
      case "le", "la", "les", "l'" -> Role.DEFINITE_ARTICLE;
      case "un", "une" -> Role.INDEFINITE_ARTICLE;
      case "de", "d'", "du", "des" -> Role.OF;
      default -> Role.OTHER;
    };
  }
}
