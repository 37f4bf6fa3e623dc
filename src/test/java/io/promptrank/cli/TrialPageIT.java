package io.promptrank.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.promptrank.TestModels;
import io.promptrank.extract.Pipeline;
import io.promptrank.http.TestServer;
import io.promptrank.record.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The page at / in a real browser. */
@Tag("deploy")
@Timeout(60)
class TrialPageIT {
  private static final String TOKEN = "s3cret";
  @TempDir static Path folder;
  private static Browser browser;
  private static Pipeline pipeline;
  private static TestServer server;

  @BeforeAll
  static void start() throws IOException {
    pipeline = TestModels.pipeline(null, "spans");
    server = TestServer.of(pipeline, TOKEN, 64);
    browser = new Browser(folder.resolve("profile"));
  }

  @AfterAll
  static void stop() throws IOException {
    browser.close();
    server.close();
    pipeline.close();
  }

  @BeforeEach
  void open() {
    browser.screen(1100, 900, false);
    browser.driver.get(server.url());
    browser.find("#token").sendKeys(TOKEN);
  }

  @AfterEach
  void nothingWasBlockedOrFailed() {
    assertThat(browser.driver.manage().logs().get("browser").getAll())
        .allMatch(entry -> entry.getMessage().contains("status of 40"));
  }

  private static List<String> phrases() {
    await()
        .atMost(Duration.ofSeconds(30))
        .pollInSameThread()
        .until(() -> browser.find("#status").getText().contains(" in "));
    return browser.texts(".results > .phrases a > bdi");
  }

  private static List<String> phrasesOf(String text) {
    browser.driver.executeScript("document.getElementById('text').value = arguments[0]", text);
    browser.find("#extract").click();
    return phrases();
  }

  /** Runs the page's command in a shell. */
  private static List<String> phrasesFromCurl() throws IOException {
    String command = browser.find("#call pre").getDomProperty("textContent");
    assertThat(command).doesNotContain(TOKEN).doesNotContainPattern("\\p{Cc}");
    Path script = Files.writeString(folder.resolve("call.sh"), command);
    ProcessBuilder shell =
        new ProcessBuilder("sh", script.toString())
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    shell.environment().putAll(Map.of("TOKEN", TOKEN, "no_proxy", "*"));
    return Json.parse(new String(shell.start().getInputStream().readAllBytes(), UTF_8))
        .required("keyphrases")
        .findValuesAsText("text");
  }

  @Test
  void theKeyboardAloneGivesAHeatMapAndChangesItsPhrases() throws IOException {
    browser
        .find("#text")
        .sendKeys(
            "The heat pump has a broken compressor and a new flow sensor.",
            Keys.chord(Keys.CONTROL, Keys.ENTER));
    assertThat(phrases()).contains("heat pump").hasSizeGreaterThan(2);
    assertThat(browser.texts(".text mark")).isNotEmpty();

    new Actions(browser.driver).sendKeys(Keys.TAB, Keys.TAB, "2", Keys.ENTER).perform();

    await().pollInSameThread().ignoreExceptions().until(() -> phrases().size() == 2);
    assertThat(phrasesFromCurl()).isEqualTo(phrases());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@valve: Ann's heat pump costs $(touch made) `touch made` 100% \\n more",
        "The heat pump's valve\n\nis\tin C:\\new \u001B[0m $(touch made) \u202E and its compressor"
      })
  void theCommandSendsTheTextAsItIs(String text) throws IOException {
    assertThat(phrasesOf(text)).isNotEmpty().isEqualTo(phrasesFromCurl());
    assertThat(folder.resolve("made")).doesNotExist();
  }

  @Test
  void markupInATextOrAFileNameStaysText() throws IOException {
    String name = "<img src=x onerror=document.title='ran'>.md";
    browser
        .find("#file")
        .sendKeys(
            Files.writeString(
                    folder.resolve(name),
                    "# Heat pumps\n\nNever paste `<script>document.title='ran'</script>` into a heat pump.")
                .toString());

    assertThat(phrases()).isNotEmpty().isEqualTo(phrasesFromCurl());
    assertThat(browser.texts("#result h2")).containsExactly(name);
    assertThat(browser.texts("main img, main script")).isEmpty();
    assertThat(browser.driver.getTitle()).isEqualTo("Try promptrank");
  }

  @Test
  void aDroppedFileIsReadByItsExtension() {
    browser.driver.executeScript(
        """
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["<nav>Cookie policy</nav>The heat pump is broken."], "page.HTML"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
        """);

    assertThat(phrases()).contains("heat pump").doesNotContain("Cookie policy");
    assertThat(browser.find("#call pre").getText()).contains("text/html");
  }

  @Test
  void aRefusalIsShownInPlaceOfTheResult() {
    phrasesOf("The heat pump is broken.");
    browser.find("#token").sendKeys("x", Keys.ENTER);

    await().pollInSameThread().until(() -> browser.find("#problem").getText().contains("token"));
    assertThat(browser.texts("article")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void rightToLeftTextFitsAPhoneAndCanBeRead(String scheme) {
    browser.screen(360, 700, true);
    browser.scheme(scheme);

    assertThat(phrasesOf("مضخة الحرارة لا تعمل منذ تحديث البرنامج، والضاغط يتوقف بعد عشر دقائق."))
        .isNotEmpty();
    assertThat(List.of("#text", ".text p"))
        .map(part -> browser.find(part).getCssValue("direction"))
        .containsOnly("rtl");
    assertThat(browser.driver.executeScript("return document.documentElement.scrollWidth"))
        .isEqualTo(360L);
    assertThat(browser.leastContrast()).isGreaterThan(4.5);
  }
}
