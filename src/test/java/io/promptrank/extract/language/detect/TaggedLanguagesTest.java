package io.promptrank.extract.language.detect;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.document.Document;
import io.promptrank.document.Markup;
import io.promptrank.document.Occurrence;
import io.promptrank.extract.text.Prose;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TaggedLanguagesTest {
  private static TaggedLanguages detector;
  private static final String FRENCH =
      "Le conseil municipal a approuvé une nouvelle digue pour protéger les quartiers du fleuve.";

  @BeforeAll
  static void load() throws IOException {
    detector = new TaggedLanguages();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "12 345 🙂",
        "Invoice",
        "Harbour dredging",
        "Bonjour",
        "Chef wants soup du jour served à la carte",
        "Le Mans winner joins Tour de France et al study",
        "Giovanni Rossi, María José García, Jürgen Müller, Nguyen Van An, Pierre de la Fontaine",
        "GIOVANNI ROSSI, MARIA BIANCHI, LUCA DE SANTIS, PAOLO DI STEFANO.",
        "pizza margherita, lasagne al forno, tiramisu, panna cotta, espresso doppio",
        "ibuprofen amoxicillin paracetamol omeprazole metformin",
        "kubectl nginx etcd pod oom killed, sudo systemctl restart kubelet",
        "ERROR db conn timeout retry 3/5 host=db-eu-1 svc auth err code 504",
        "vpn down again pls fix asap cant login",
        "usb cable 2m, hdmi adapter, aa batteries, led lamp, sofa, espresso machine",
        "Quantum error correction via topological surface codes",
        "Escherichia coli in vitro assay data",
        "Optimal sparse tensor decomposition via alternating minimization",
        "Mozambique visa application: documents, fees, processing times",
        "Let α = β + γ, Δx → 0",
        "The firm, known as 华为 at home, sells routers.",
        "The menu has crème brûlée and coq au vin à la carte."
      })
  void takesTerseOrUnusualEnglishAsEnglish(String text) {
    Detected detected = detect(text);
    assertThat(detected.language()).isEqualTo("en");
    assertThat(detected.readable().wordCount()).isEqualTo(prose(text).wordCount());
    assertThat(detected.passedOver()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ca  | L'ajuntament de la ciutat ha aprovat un nou dic per protegir les cases que hi ha prop del riu.
          es  | La casa de mi abuela tiene un jardín muy grande con muchas flores.
          it  | La città ha approvato un nuovo argine per proteggere le case vicino al fiume.
          de  | Der Stadtrat hat heute einen neuen Deich beschlossen, der im Frühjahr gebaut wird.
          de  | Mein Drucker funktioniert seit gestern nicht mehr.
          es  | El ayuntamiento aprobó una nueva barrera contra las inundaciones del río.
          pt  | A câmara aprovou uma nova barreira contra as inundações do rio.
          it  | Il consiglio comunale ha approvato una nuova diga per proteggere il quartiere.
          nl  | De gemeenteraad heeft een nieuwe dijk goedgekeurd om de wijk te beschermen.
          sv  | Kommunen har godkänt en ny vall som ska skydda staden mot översvämningar.
          pl  | Rada miasta zatwierdziła budowę nowego wału przeciwpowodziowego nad rzeką.
          tr  | Belediye meclisi nehir için yeni bir sel bariyerini onayladı.
          fi  | Kaupunginvaltuusto hyväksyi uuden tulvavallin rakentamisen joen varrelle.
          id  | Dewan kota menyetujui pembangunan tanggul baru untuk mencegah banjir.
          ru  | Поезд из Москвы прибыл на вокзал с опозданием на два часа.
          uk  | Міська рада затвердила проєкт нової дамби, будівництво якої почнеться навесні.
          zh  | 苹果公司今天发布了新款 iPhone,售价比去年更高。OK
          ja  | 市議会は新しい堤防の建設を承認しました。
          ko  | 시의회는 새로운 제방 건설을 승인했다.
          el  | Το δημοτικό συμβούλιο ενέκρινε ένα νέο φράγμα.
          ar  | وافق مجلس المدينة على بناء سد جديد على النهر.
          hi  | नगर परिषद ने नदी पर एक नए बांध को मंजूरी दी है।
          und | ሰላም ለዓለም
          """)
  void namesAnotherLanguageAndReadsNoneOfIt(String language, String text) {
    Detected detected = detect(text);
    assertThat(detected.language()).isEqualTo(language);
    assertThat(detected.readable().text()).isEmpty();
    assertThat(detected.passedOver()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "El ayuntamiento aprobó una nueva barrera contra las inundaciones del río.",
        "Городской совет утвердил проект новой дамбы."
      })
  void leavesOutAForeignSentenceAndKeepsTheOffsetsOfTheRest(String foreign) {
    String before = "The council has approved the plan for the river, after a year of talks.";
    String text = before + " " + foreign + " Work starts soon.";

    Detected detected = detect(text);

    assertThat(detected.language()).isEqualTo("en");
    assertThat(detected.passedOver()).isTrue();
    assertThat(detected.readable().text()).isEqualTo(before + "\nWork starts soon.");
    assertThat(detected.readable().locate(before.length() + 1, before.length() + 5))
        .isEqualTo(new Occurrence("text", text.indexOf("Work"), text.indexOf(" starts")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Bonjour, je n'arrive pas à me connecter à mon compte depuis hier.",
        "Bonjour, je n'arrive pas à me connecter à mon compte.",
        "La batterie ne tient pas la charge.",
        "Le colis est arrivé cassé.",
        "Grève à la SNCF : le trafic sera perturbé jeudi",
        "LE CONSEIL MUNICIPAL A APPROUVÉ UNE NOUVELLE DIGUE POUR LE FLEUVE."
      })
  void tellsShortFrench(String text) {
    assertThat(detect(text).language()).isEqualTo("fr");
  }

  @Test
  void anEnglishFooterDoesNotMakeADocumentEnglish() {
    assertThat(detect(FRENCH + " " + FRENCH + " Sent from my phone.").language()).isEqualTo("fr");
  }

  @Test
  void readsAnotherLanguageThatIsSupported() {
    Detected detected = detect("Digue\n\n" + FRENCH);
    assertThat(detected.language()).isEqualTo("fr");
    assertThat(detected.readable().text()).isEqualTo("Digue\n" + FRENCH);
    assertThat(detected.passedOver()).isFalse();
  }

  private static Detected detect(String text) {
    return detector.detect(prose(text));
  }

  private static Prose prose(String text) {
    return Prose.read(Document.of(text), Markup.PLAIN, 1000);
  }
}
