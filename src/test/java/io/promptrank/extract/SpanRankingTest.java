package io.promptrank.extract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.document.Document;
import io.promptrank.document.Extraction;
import io.promptrank.document.Keyphrase;
import io.promptrank.document.Kind;
import io.promptrank.document.Options;
import io.promptrank.document.Warning;
import java.text.Normalizer;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The texts are model-written, and the wanted phrases model-labelled. */
class SpanRankingTest extends FittedRankingTest {
  @Override
  String ranking() {
    return "default-2";
  }

  private List<String> phrases(String text, Options options) {
    return extractor.extract(Document.of(text).with(options)).keyphrases().stream()
        .map(Keyphrase::text)
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      en | We use machine learning to detect fraud | machine learning
      en | Heat pumps move warmth | Heat pumps
      en | The patient reports shortness of breath after a short walk. | shortness of breath
      en | Dockworkers Strike Shuts Port | Dockworkers
      en | VPN fails with error 809 after the update | error 809
      en | The island is a tax haven for shipping firms. | tax haven
      en | The Korean won fell against the dollar. | Korean won
      en | Children with Down syndrome often need speech therapy. | Down syndrome
      de | Waschmaschine defekt nach Lieferung | Waschmaschine
      fr | Le but de cette réunion est de valider le budget | budget
      it | Non riesco ad aprire l'applicazione dopo l'aggiornamento. | applicazione
      tr | İstanbul'da metro seferleri arıza nedeniyle durdu. | İstanbul
      ru | Центробанк повысил ключевую ставку | ключевую ставку
      ar | لم يصلني رمز التحقق على الهاتف | رمز التحقق
      fa | بسته‌های پستی من هنوز به دستم نرسیده است | بسته‌های پستی
      hi | मेरे बिजली बिल में मीटर रीडिंग गलत दर्ज हुई है | मीटर रीडिंग
      zh | 昨天收到的扫地机器人无法连接无线网络，详见https://example.org/a。 | 扫地机器人
      ja | 洗濯機の排水ホースから水漏れしています。 | 排水ホース
      ko | 노트북 배터리가 한 시간 만에 방전됩니다. | 노트북 배터리
      th | เครื่องทำน้ำอุ่นไม่ร้อน ขอช่างมาตรวจสอบด้วยครับ | เครื่องทำน้ำอุ่น
      """)
  void findsTheSubjectOfAShortText(String language, String text, String wanted) {
    Extraction found = extractor.extract(Document.of(text).with(Options.NONE.withTopK(3)));

    assertThat(found.language()).isEqualTo(language);
    assertThat(found.warnings()).isEmpty();
    assertThat(found.keyphrases()).map(Keyphrase::text).contains(wanted);
  }

  @Test
  void offersWholeWordsOnly() {
    assertThat(phrases("洗濯機の排水ホースから水漏れしています。", Options.NONE.withTopK(200).withMinScore(0)))
        .hasSizeGreaterThan(10)
        .noneMatch(phrase -> phrase.endsWith("ホー") || phrase.startsWith("ス"));
  }

  @Test
  void dropsACharacterOfABetterPhrase() {
    assertThat(phrases("我的洗衣机坏了，客服一直没有回复。", Options.NONE)).contains("客服").doesNotContain("客", "服");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ich kann'n't mehr",
        "گوشی \u064e\u200c باتری",
        "फोन \u094d\u200c बैटरी",
        "\u3164"
      })
  void straySignsMakeNoEmptyWord(String text) {
    Options options =
        Options.NONE.withLanguage("de").withMinScore(0).withStopPhrases(List.of("x'n't"));

    assertThat(phrases("Rechnung " + text, options))
        .contains("Rechnung")
        .noneMatch(phrase -> phrase.isBlank() || phrase.contains("\u3164"));
  }

  @Test
  void anEnglishFooterDoesNotOutrankTheComplaint() {
    Extraction found =
        extractor.extract(
            Document.of(
                """
        Die Heizung im Büro bleibt kalt, obwohl das Thermostat auf fünf steht.

        This email and any attachments are confidential, and are intended solely for the addressee.
        If you have received it in error, please notify the sender and delete it.
        """));

    assertThat(found.language()).isEqualTo("de");
    assertThat(found.keyphrases().subList(0, 2))
        .map(Keyphrase::text)
        .containsExactlyInAnyOrder("Heizung", "Thermostat");
  }

  @Test
  void mergesInflectionsAndKeepsAReadableKey() {
    Keyphrase first =
        extractor
            .extract(
                Document.of(
                    "Die Rechnung ist falsch. Beide Rechnungen kamen zu spät, und die Rechnung ist zu hoch."))
            .keyphrases()
            .get(0);

    assertThat(first)
        .extracting(Keyphrase::text, Keyphrase::key, Keyphrase::count)
        .containsExactly("Rechnung", "rechnung", 3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Beide Rechnungen und die Mahnung kamen zu spät. | Rechnung | Rechnungen
      После обновления роутера пропал интернет. | Роутер | роутера
      市议会今天批准了新的防洪工程。 | 防洪工程 | 防洪工程
      洗濯機の排水ホースから水漏れしています。 | ﾎｰｽ | ホース
      노트북 배터리가 한 시간 만에 방전됩니다. | 배터리 | 배터리
      เครื่องทำน้ำอุ่นไม่ร้อน | น้ำอุ่น | น้ำอุ่น
      لم يصلني رمز التحقق على الهاتف | هاتف | الهاتف
          Instagram uygulaması açılmıyor, lütfen yardım edin. | instagram | Instagram
          KIRMIZI KALEM kırıldı ve yeni bir tane istiyorum. | kırmızı kalem | KIRMIZI KALEM
          کتاب درسی جدید منتشر شد و دانش‌آموزان خوشحال شدند | دانش آموزان | دانش‌آموزان
      """)
  void phraseListsWorkInEveryScript(String text, String listed, String found) {
    Options all = Options.NONE.withTopK(200).withMinScore(0);

    assertThat(phrases(text, Options.NONE.withVocabulary(List.of(listed, "absent"))))
        .containsExactly(found);
    assertThat(phrases(text, all.withStopPhrases(List.of(listed))))
        .isNotEmpty()
        .noneMatch(phrase -> phrase.contains(found));
  }

  @Test
  void countsWordsInUnspacedText() {
    assertThat(phrases("洗濯機の排水ホースから水漏れしています。", Options.NONE.withMinWords(2))).contains("排水ホース");
  }

  @Test
  void doesNotPadTheListUnlessAsked() {
    List<Keyphrase> all = ranked(Options.NONE.withTopK(200).withMinScore(0));
    List<Keyphrase> usual = ranked(Options.NONE.withTopK(200));

    assertThat(usual)
        .hasSizeLessThan(all.size())
        .isEqualTo(all.stream().filter(phrase -> phrase.score() >= 0.02).toList());
  }

  @Test
  void warnsOfAScriptThatTheEncoderHasNeverSeen() {
    Extraction found = extractor.extract(Document.of("ᏣᎳᎩ ᎦᏬᏂᎯᏍᏗ ᎠᏂᏴᏫᏯ"));

    assertThat(found.language()).isEqualTo("chr");
    assertThat(found.keyphrases()).isEmpty();
    assertThat(found.warnings()).containsExactly(Warning.UNSUPPORTED_LANGUAGE);
  }

  @Test
  void readsALanguageThatHasNoStemmer() {
    Extraction found =
        extractor.extract(
            Document.of("Mashine ya kufulia imeharibika jana.")
                .with(Options.NONE.withLanguage("sw")));

    assertThat(found.language()).isEqualTo("sw");
    assertThat(found.keyphrases())
        .map(Keyphrase::text)
        .anyMatch(phrase -> phrase.startsWith("Mashine"));
  }

  @Test
  void offsetsHoldInAnyMixOfScripts() {
    String[] pieces = {
      " heat pump ",
      "防洪工程",
      "の",
      "ホース",
      " 배터리",
      "가",
      "น้ำ",
      " l'",
      "'",
      "رمز ",
      "\u200C",
      "𠮷",
      "🙂",
      "。",
      ". ",
      "\n\n",
      "-",
      " & ",
      "7",
      "<s>",
      "ᏣᎳᎩ",
      "n't",
      " \u064e",
      "\u0301",
      "x".repeat(70),
      "ﬁ"
    };
    Random random = new Random(1);
    int phrases = 0;
    for (int trial = 0; trial < 120; trial++) {
      String text =
          random
              .ints(trial == 0 ? 1500 : 1 + random.nextInt(14), 0, pieces.length)
              .mapToObj(i -> pieces[i])
              .collect(joining());
      Options options =
          Options.NONE
              .withTopK(200)
              .withMinScore(0)
              .withLanguage(List.of("auto", "ko", "it").get(trial % 3));
      for (Keyphrase phrase : extractor.extract(Document.of(text).with(options)).keyphrases()) {
        phrases++;
        assertThat(phrase.occurrences())
            .as(text)
            .map(at -> letters(text.substring(at.start(), at.end())))
            .contains(letters(phrase.text()));
      }
    }
    assertThat(phrases).isGreaterThan(300);
  }

  private static String letters(String phrase) {
    return Normalizer.normalize(phrase, Normalizer.Form.NFKD).replaceAll("[^\\p{L}\\p{N}]", "");
  }

  @Test
  void aDefinedAcronymIsOneKeyphraseWithItsLongForm() {
    List<Keyphrase> found =
        extractor
            .extract(
                Document.of(
                    "Our virtual private network (VPN) drops every hour. Restarting the VPN helps."))
            .keyphrases();

    assertThat(found.get(0))
        .extracting(Keyphrase::text, Keyphrase::aliases, Keyphrase::count, Keyphrase::kind)
        .containsExactly("virtual private network", List.of("VPN"), 3, Kind.TERM);
    assertThat(found).map(Keyphrase::text).doesNotContain("VPN");
  }

  @Test
  void aLinkedNameIsWholeAndAPairOfNamesIsTwo() {
    assertThat(
            phrases(
                "Marks and Spencer will open shops in France and Germany. Shares in Marks and Spencer rose.",
                Options.NONE))
        .contains("Marks and Spencer", "France")
        .doesNotContain("Marks", "Spencer");
  }

  @Test
  void kindsKeepPeopleAndFirmsOut() {
    String text = "Maria Lopez at Cisco says that the router is at fault.";

    assertThat(phrases(text, Options.NONE.withKinds(Set.of(Kind.TERM))))
        .contains("router")
        .doesNotContain("Maria Lopez", "Cisco");
    assertThat(phrases(text, Options.NONE.withKinds(Set.of(Kind.NAME))))
        .contains("Maria Lopez", "Cisco")
        .noneMatch(phrase -> phrase.contains("router"));
    assertThat(
            phrases(
                text + " It drops the connection several times on most days.",
                Options.NONE.withKinds(Set.of(Kind.NAME))))
        .containsExactlyInAnyOrder("Maria Lopez", "Cisco");
  }

  @Test
  void withoutCleaningASignatureIsRead() {
    String mail = "The printer jams.\n\nThanks,\nPhilippa Oakhurst";

    assertThat(phrases(mail, Options.NONE)).contains("printer").doesNotContain("Philippa Oakhurst");
    assertThat(phrases(mail, Options.NONE.withCleaning(false))).contains("Philippa Oakhurst");
  }
}
