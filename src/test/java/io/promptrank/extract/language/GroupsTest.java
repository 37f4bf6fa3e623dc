package io.promptrank.extract.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroupsTest {
  private static final Language ENGLISH = Language.english(Language.Reading.TAGGER);
  private static final List<String> NOUNS =
      List.of(
          "card cards",
          "battery batteries",
          "box boxes",
          "cache caches",
          "virus viruses",
          "movie movies",
          "mouse mice",
          "analysis analyses",
          "case cases",
          "shelf shelves",
          "tomato tomatoes",
          "shoe shoes",
          "child children",
          "address addresses",
          "house houses",
          "bus buses",
          "pc pcs",
          "day days",
          "lens lenses",
          "size sizes");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "VPN|vpn|Vpn|VPNs",
        "Credit Card|credit card",
        "COVID-19|covid-19|Covid 19",
        "wi-fi|wifi|WiFi",
        "iPhone|iPhones|iphone",
        "Apple Pay|apple pay|ApplePay",
        "SupplyChain|supply chain",
        "US|U.S.",
        "degrees of freedom|degree of freedom",
        "Parkinson’s disease|Parkinsons disease"
      })
  void spellingsOfOneThingShareAGroup(String spellings) {
    assertThat(Stream.of(spellings.split("[|]", -1)).map(ENGLISH::group).distinct()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "US, us",
    "AIDS, aid",
    "AIDS, AID",
    "IT, it",
    "C++, C#",
    ".NET, net",
    "news, new",
    "HTTPS, HTTP",
    "GPS, GP",
    "version 3.1, version 31",
    "basis, base"
  })
  void otherThingsStayApart(String one, String other) {
    assertThat(ENGLISH.group(one)).isNotEqualTo(ENGLISH.group(other));
  }

  @ParameterizedTest
  @CsvSource({
    "de, neue Rechnung, Neuen Rechnungen",
    "ru, ключевая ставка, ключевую ставку",
    "de, Apple Pay, ApplePay",
    "ar, الأسواق العالمية, اسواق عالمية",
    "es, tarjeta de crédito, Tarjetas de crédito"
  })
  void inflectionsShareAGroupInOtherLanguages(String code, String one, String other) {
    assertThat(Language.other(code).group(one)).isEqualTo(Language.other(code).group(other));
  }

  /** Users store groups, so these are fixed. */
  @ParameterizedTest
  @CsvSource({
    "virtual private network, virtualprivatenetwork",
    "Batteries, battery",
    "caches, cach",
    "WHO, WHO"
  })
  void aGroupNeverChanges(String phrase, String group) {
    assertThat(ENGLISH.group(phrase)).isEqualTo(group);
  }

  @Test
  void caseHyphensSpacesAndPluralsMakeNoDifference() {
    Random random = new Random(1);
    for (int trial = 0; trial < 2000; trial++) {
      StringBuilder plain = new StringBuilder();
      StringBuilder varied = new StringBuilder();
      for (int left = random.nextInt(3); left >= 0; left--) {
        String[] forms = NOUNS.get(random.nextInt(NOUNS.size())).split(" ", -1);
        String word = forms[left == 0 ? random.nextInt(2) : 0];
        plain.append(forms[0]).append(left == 0 ? "" : " ");
        varied.append(
            List.of(word, word.toUpperCase(Locale.ROOT), StringUtils.capitalize(word))
                .get(random.nextInt(3)));
        varied.append(left == 0 ? "" : List.of("", " ", "-", "\u00A0").get(random.nextInt(4)));
      }
      assertThat(ENGLISH.group(varied.toString()))
          .as(varied.toString())
          .isEqualTo(ENGLISH.group(plain.toString()));
    }
  }

  @ParameterizedTest
  @CsvSource({"البحر, البحرين", "الدب, دبي", "العمل, العملات"})
  void arabicWordsThatDifferInTheirEndingStayApart(String one, String other) {
    assertThat(Language.other("ar").group(one)).isNotEqualTo(Language.other("ar").group(other));
  }

  @ParameterizedTest
  @CsvSource({
    "EV, EVs",
    "ad, ads",
    "roof, roofs",
    "sofa, sofas",
    "bus, buses",
    "point of sale, points of sale"
  })
  void aShortWordAndOneWithOfShareTheirPluralsGroup(String one, String other) {
    assertThat(ENGLISH.group(one)).isEqualTo(ENGLISH.group(other));
  }
}
