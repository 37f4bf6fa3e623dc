package io.promptrank.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.promptrank.config.KafkaProperties;
import io.promptrank.config.Setting;
import io.promptrank.config.Setting.Level;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
  @TempDir Path folder;

  @Test
  void aFlagBeatsTheEnvironmentWhichBeatsTheFile() throws IOException {
    String config = "--config=" + file("top-k=1", UTF_8);
    var two = Map.of("PROMPTRANK_TOP_K", "2");

    assertThat(extract(Map.of(), config).out()).hasLineCount(2);
    assertThat(extract(two, config).out()).hasLineCount(3);
    assertThat(extract(two, config, "--top-k", "3").out()).hasLineCount(4);
  }

  @Test
  void aFileAsPeopleSaveItAndTheVariablesOfAPodGiveTheSameAsFlags() throws IOException {
    Run expected =
        extract(Map.of(), "--text-field=more", "--text-field=text", "--top-k=9", "--offline");
    String typed =
        "\r\n# ours\r\nTOP_K : 9  \r\n--text-field=\"more\"\r\n\r\ntext-field = text\r\noffline=TRUE\r\nmin-score=\r\n";

    assertThat(expected.out()).contains("night train");
    assertThat(extract(Map.of(), "--config=" + file("\uFEFF" + typed, UTF_8))).isEqualTo(expected);
    assertThat(extract(Map.of("PROMPTRANK_CONFIG", file(typed, UTF_16)))).isEqualTo(expected);
    assertThat(
            extract(
                Map.of(
                    "PROMPTRANK_TEXT_FIELD", "more\ntext\n",
                    "PROMPTRANK_TOP_K", "9\r",
                    "PROMPTRANK_MIN_SCORE", "",
                    "PROMPTRANK_BOOTSTRAP_SERVERS", "for-another-command",
                    "PROMPTRANK_PORT", "tcp://192.0.2.1:8080",
                    "PROMPTRANK_PORT_8080_TCP_ADDR", "192.0.2.1",
                    "PROMPTRANK_NEWS_SERVICE_HOST", "192.0.2.1")))
        .isEqualTo(expected);
  }

  @Test
  void aServicesOutputFormatDoesNotBreakOtherCommands() throws IOException {
    Run run =
        Run.withEnvironment(
            Map.of("PROMPTRANK_OUTPUT_FORMAT", "avro"), "extract", "--model=none", document());

    assertThat(run.out()).contains("heat pump");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          top-kk=3                           | unknown key 'top-kk'. Did you mean 'top-k'?
          sasl.mechanism=hunter2             | Did you mean 'kafka.sasl.mechanism'?
          kafka.sasl.mechansim=hunter2       | Did you mean 'sasl.mechanism'?
          kafka.producer.linger_ms=hunter2   | Did you mean 'producer.linger.ms'?
          hunter2                            | a line that is not KEY=VALUE
          top-k=1~top-k=2                    | more than one value for --top-k
          http-port=many                     | --http-port is from
          stall-seconds=0                    | --stall-seconds is from
          kafka.sasl.jaas.config=M required hunter2; | sasl.jaas.config in
          kafka.processing.guarantee=at_least_once | differs from --guarantee
          kafka-secret=hunter2               | --kafka-secret takes KEY=FILE
          """)
  void aSlipInAFileIsOneLineWithoutTheValue(String lines, String message) throws IOException {
    Run run = Run.of("run", "--embedded", "--config", file(lines.replace('~', '\n'), UTF_8));

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message).doesNotContain("hunter2").hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource({
    "PROMPTRANK_BOOTSTRAP_SERVER, PROMPTRANK_BOOTSTRAP_SERVERS",
    "PROMPTRANK_KAFKA_CONFG, PROMPTRANK_KAFKA_CONFIG",
    "PROMPTRANK_SECURITY_PROTOCOL, PROMPTRANK_KAFKA_SECURITY_PROTOCOL"
  })
  void aMisspeltVariableIsRefusedWithTheNearest(String typed, String meant) {
    Run run = Run.withEnvironment(Map.of(typed, "hunter2"), "run");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("Did you mean '" + meant + "'?").doesNotContain("hunter2");
  }

  @Test
  void kafkasPropertiesAreSettledKeyByKeyAndOnlyKnownOpenOnesAreShown() throws IOException {
    var properties =
        new KafkaProperties(
            List.of(
                new Setting("--kafka", "acks=0", Level.FILE, ""),
                new Setting("--kafka", "retries=1", Level.FILE, ""),
                new Setting("--kafka", "linger.ms=7", Level.FLAG, ""),
                new Setting(
                    "--kafka-secret", "client.id=" + file("a b\r\n", UTF_8), Level.FLAG, ""),
                new Setting(
                    "--kafka-config",
                    file("ACKS=all\nlinger.ms=1\nssl.key.password=x\\ \n  y\nvault.token=z", UTF_8),
                    Level.FLAG,
                    "")));

    assertThat(properties.values())
        .containsEntry("client.id", "a b")
        .containsEntry("ssl.key.password", "xy");
    assertThat(properties.masked())
        .hasToString(
            "{acks=all, client.id=[hidden], linger.ms=7, retries=1, ssl.key.password=[hidden], vault.token=[hidden]}");
  }

  @Test
  void anErrorIsJsonTooWhenLogsAre() throws IOException {
    Run run =
        Run.withEnvironment(Map.of("PROMPTRANK_LOG_FORMAT", "json"), "extract", "a\n\"b\".txt");

    assertThat(run.err()).hasLineCount(1);
    var entry = new ObjectMapper().readTree(run.err());
    assertThat(entry.path("level").asText()).isEqualTo("ERROR");
    assertThat(entry.path("message").asText()).isEqualTo("a\n\"b\".txt: no such file or folder");
  }

  private Run extract(Map<String, String> environment, String... options) throws IOException {
    Stream<String> common = Stream.of("extract", "--model=none", "--output-format=csv", document());
    Run run =
        Run.withEnvironment(
            environment, Stream.concat(common, Stream.of(options)).toArray(String[]::new));
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }

  private String document() throws IOException {
    return Files.writeString(
            folder.resolve("a.json"),
            "{\"text\": \"We bought a heat pump, a boiler and a kettle.\", \"more\": \"We took the night train.\"}")
        .toString();
  }

  private String file(String text, Charset charset) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "", ".properties"), text, charset)
        .toString();
  }
}
