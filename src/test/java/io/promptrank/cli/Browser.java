package io.promptrank.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.AddHasCdp;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.remote.RemoteExecuteMethod;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.remote.http.ClientConfig;
import org.openqa.selenium.remote.service.DriverCommandExecutor;

/** The headless Chromium on the PATH, with a fresh profile and no traffic of its own. */
final class Browser implements AutoCloseable {
  final RemoteWebDriver driver;

  Browser(Path profile) {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-first-run",
                "--disable-gpu",
                "--disable-quic",
                "--user-data-dir=" + profile);
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL"));
    // ChromeDriver, the class, would call for Selenium Manager, which the build leaves out.
    ChromeDriverService service =
        new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build();
    driver =
        new RemoteWebDriver(
            new DriverCommandExecutor(
                service, new AddHasCdp().getAdditionalCommands(), ClientConfig.defaultConfig()),
            options);
  }

  private static File onPath(String program) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(
            () -> new IllegalStateException(program + " is not on the PATH; .ci/run installs it."));
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  List<String> texts(String selector) {
    return driver.findElements(By.cssSelector(selector)).stream().map(WebElement::getText).toList();
  }

  void screen(int width, int height, boolean phone) {
    devTools(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", phone));
  }

  void scheme(String scheme) {
    devTools(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
  }

  private void devTools(String command, Map<String, Object> parameters) {
    new RemoteExecuteMethod(driver)
        .execute("executeCdpCommand", Map.of("cmd", command, "params", parameters));
  }

  @Override
  public void close() {
    driver.quit();
  }

  /** WCAG's ratio for the worst of all texts, against the nearest background behind it. */
  private static final String LEAST_CONTRAST =
      """
      const luminance = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(c => c / 255)
        .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
        .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
      const behind = e => getComputedStyle(e).backgroundColor === "rgba(0, 0, 0, 0)"
        ? behind(e.parentElement) : getComputedStyle(e).backgroundColor;
      return Math.min(...[...document.querySelectorAll("body *")]
        .filter(e => [...e.childNodes].some(node => node.nodeType === Node.TEXT_NODE))
        .map(e => luminance(getComputedStyle(e).color) / luminance(behind(e)))
        .map(ratio => Math.max(ratio, 1 / ratio)));
      """;

  double leastContrast() {
    return ((Number) driver.executeScript(LEAST_CONTRAST)).doubleValue();
  }
}
