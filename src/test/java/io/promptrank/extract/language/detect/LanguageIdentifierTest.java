package io.promptrank.extract.language.detect;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.extract.language.Language;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LanguageIdentifierTest {
  private static final LanguageIdentifier IDENTIFIER =
      new LanguageIdentifier(Language.english(Language.Reading.SPAN_MODEL));
  private static final String FOOTER =
      "\nThis email and any attachments are confidential. If you have received it in error, please notify the sender and delete it. Registered in England and Wales.";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      en | Password reset
      en | Invoice
      en | Printer offline. Printer jam. Printer error. Printer driver.
      en | payment gateway timeout error
      en | The café serves crème brûlée to all of its guests.
      en | Let α and β be the two angles
      en | 12 345 🙂
      de | Waschmaschine defekt nach Lieferung
      fr | Le but est de réduire les délais
      fr | Mbappé marque un but en prolongation
      es | no me llega el pedido
      pt | meu cartão foi cobrado duas vezes
      it | la lavastoviglie non scarica acqua
      nl | mijn pakket is nog niet bezorgd
      sv | paketet är försenat och skadat
      pl | paczkomat nie otwiera skrytki
      tr | siparişim hala gelmedi
      id | pesanan saya belum sampai juga
      vi | máy lạnh bị chảy nước
      ru | роутер теряет соединение
      uk | роутер втрачає з'єднання із мережею
      ar | iPhone لا يعمل بعد التحديث
      fa | کد رهگیری کار نمی‌کند
      he | המזגן מטפטף מים
      el | το πλυντήριο χάλασε
      hi | बिजली का बिल गलत है
      zh | 央行宣布下调存款准备金率
      ja | 出版不況で書店減少
      ko | 배터리가 방전됩니다
      th | แอร์ไม่เย็น
      ka | სარეცხი მანქანა გაფუჭდა
      """)
  void needsOnlyAFewWords(String language, String text) {
    assertThat(IDENTIFIER.languageOf(text)).isEqualTo(language);
  }

  @ParameterizedTest
  @CsvSource({
    "de, Meine Kaffeemaschine verliert seit gestern Wasser.",
    "ru, Роутер каждые полчаса теряет соединение.",
    "ja, 排水ホースから水漏れしています。"
  })
  void theWriterOutweighsALongerEnglishFooter(String language, String text) {
    assertThat(IDENTIFIER.languageOf(text + FOOTER)).isEqualTo(language);
  }

  @Test
  void aQuotationDoesNotChangeTheLanguage() {
    assertThat(
            IDENTIFIER.languageOf(
                "The sign on the door confused all of our guests, who waited outside for an hour. Bitte die Tür schließen. Nobody knew what it meant."))
        .isEqualTo("en");
  }
}
