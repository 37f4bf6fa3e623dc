package io.promptrank.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;

/** The heat map in a real browser. */
@Tag("deploy")
@Timeout(60)
class HeatMapIT {
  private static final String INPUT =
      """
      {"id": "short", "title": "Heat pumps 😀", "text": "A heat pump warms a house with outdoor air. Heat pumps cut fuel bills, and the compressor needs little care.", "keyphrases": ["heat pump"], "options": {"boost_phrases": ["heat pump"]}}
      {"id": "markup", "text": "Never paste <script>document.title='ran'</script> or <img src=x onerror=\\"document.title='ran'\\"> here: %s", "options": {"markup": "plain"}}
      {"id": "long", "text": "%s"}
      """
          .formatted("W".repeat(300), "The turbine is turning, and it is quiet.\\n\\n".repeat(60));

  @TempDir static Path folder;
  @AutoClose private static Browser browser;
  private static Path page;

  @BeforeAll
  static void start() throws IOException {
    Run run =
        Run.withInput(INPUT, "extract", "--model=none", "--top-k=5", "--output-format=html", "-");
    page = Files.writeString(folder.resolve("page.html"), run.out());
    browser = new Browser(folder.resolve("profile"));
  }

  @BeforeEach
  void open() {
    browser.screen(1100, 700, false);
    browser.driver.get(page.toUri().toString());
  }

  @AfterEach
  void nothingWasBlockedOrFailed() {
    assertThat(browser.driver.manage().logs().get("browser").getAll()).isEmpty();
  }

  @Test
  void pointingAtAPhraseShowsPartsThatAddUpAndLightsItsOccurrences() {
    actions().moveToElement(browser.find("#d1 p mark.heat6")).perform();

    assertThat(browser.find(".tip").getText())
        .containsSubsequence("heat pump", "3 occurrences", "a label", "Frequency", "Score");
    assertThat(figures(".tip tbody td").stream().mapToDouble(part -> part).sum())
        .isCloseTo(figures(".tip tfoot td").get(0), within(0.03));

    actions().moveToElement(browser.find("#d1 .phrases a")).perform();

    assertThat(String.join(" ", browser.texts("mark.lit")))
        .isEqualToNormalizingWhitespace("Heat pumps heat pump Heat pumps");
  }

  @Test
  void theKeyboardReachesACardAndTheLastOccurrenceInALongText() {
    actions().sendKeys(Keys.TAB).perform();
    assertThat(browser.find(".tip").getText()).startsWith("heat pump");

    browser.find("#d3 .phrases a").sendKeys(Keys.ENTER);
    actions().sendKeys(Keys.ARROW_LEFT).perform();
    assertThat(browser.find(".stepper output").getText()).isEqualTo("60 of 60");
    assertThat(isInView("#d3 p:last-child mark:focus")).isTrue();

    actions().sendKeys(Keys.ESCAPE).perform();
    assertThat(browser.texts(".tip, .stepper, .lit")).isEmpty();
    assertThat(browser.find("#d3 a:focus bdi").getText()).isEqualTo("turbine");
  }

  @Test
  void onAPhoneEverythingFitsAndATapShowsTheCard() {
    browser.screen(390, 700, true);

    actions()
        .setActivePointer(PointerInput.Kind.TOUCH, "finger")
        .click(browser.find("#d1 .phrases a"))
        .perform();

    assertThat(browser.driver.executeScript("return document.documentElement.scrollWidth"))
        .isEqualTo(390L);
    assertThat(List.of(".tip", ".stepper", "mark.current")).allMatch(HeatMapIT::isInView);
  }

  @Test
  void aDocumentsMarkupShowsAsTextAndThePolicyStopsAnyOtherScript() {
    assertThat(browser.find("#d2 .text").getText())
        .startsWith("Never paste <script>document.title='ran'</script> or <img src=x onerror=");
    assertThat(browser.find("#d1 .text h3").getText()).isEqualTo("Heat pumps 😀");
    nothingWasBlockedOrFailed();

    browser.driver.executeScript(
        """
        document.body.insertAdjacentHTML("beforeend", `<p onclick="document.title='ran'"></p>`);
        document.body.lastChild.click();
        """);

    assertThat(browser.driver.getTitle()).isEqualTo("Keyphrase heat map");
    assertThat(browser.driver.manage().logs().get("browser").getAll().toString())
        .contains("Content Security Policy");
  }

  @Test
  void bothSchemesHaveEnoughContrastAtEveryHeat() {
    browser.driver.executeScript(
        "document.querySelectorAll('#d3 mark').forEach((m, i) => m.className = 'heat' + i % 7)");
    List<String> backgrounds = new ArrayList<>();
    for (String scheme : List.of("dark", "light")) {
      browser.scheme(scheme);
      backgrounds.add(browser.find("body").getCssValue("background-color"));
      assertThat(browser.leastContrast()).as(scheme).isGreaterThan(4.5);
    }
    assertThat(backgrounds).doesNotHaveDuplicates();
  }

  private static Actions actions() {
    return new Actions(browser.driver, Duration.ZERO);
  }

  private static List<Double> figures(String selector) {
    return browser.texts(selector).stream()
        .map(text -> Double.valueOf(text.replace('−', '-')))
        .toList();
  }

  private static boolean isInView(String selector) {
    return (Boolean)
        browser.driver.executeScript(
            """
            const box = arguments[0].getBoundingClientRect();
            return box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
            """,
            browser.find(selector));
  }
}
