package io.promptrank.deploy;

import static io.promptrank.deploy.Installed.output;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.promptrank.KeyphraseExtractor;
import io.promptrank.TestModels;
import io.promptrank.kafka.broker.SecureBroker;
import io.promptrank.model.store.ModelStore;
import io.promptrank.record.avro.RegistryStub;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What deploy/ and docker-compose.yml hold, with the real tools and without containers. */
@Tag("deploy")
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DeployIT {
  private static final String CHART = "deploy/helm/promptrank";
  private static final String ALERTS = "deploy/prometheus/alerts.yml";
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final YAMLMapper YAML = new YAMLMapper();

  @TempDir static Path folder;
  @AutoClose private static SecureBroker broker;

  @BeforeAll
  static void start() throws Exception {
    broker = new SecureBroker(folder);
    // The image has its model already.
    KeyphraseExtractor.builder().model(TestModels.SMALL).build().close();
  }

  @Test
  void theAlertsPassTheirOwnTestsAndEachHasARowInTheManual() throws Exception {
    output("promtool", "test", "rules", "deploy/prometheus/alerts.test.yml");
    output("promtool", "check", "config", "deploy/prometheus/prometheus.yml");

    assertThat(Files.readString(Path.of("docs/operations.md")))
        .contains(YAML.readTree(new File(ALERTS)).findValuesAsText("alert"));
  }

  @Test
  void theChartRunsASecuredServiceThatAnswersEveryQuery() throws Exception {
    String[] helm = {
      "helm",
      "lint",
      CHART,
      "--values=deploy/helm/secured.yaml",
      "--set-file=prometheusRule.rules=" + ALERTS,
      "--set=settings.bootstrap-servers=" + broker.address,
      "--set=settings.model=" + TestModels.SMALL,
      "--set=api.enabled=true,api.tokenKey=token"
    };
    output(helm);
    helm[1] = "template";
    Map<String, JsonNode> kinds = byKind(output(helm));
    assertThat(kinds)
        .containsOnlyKeys(
            "Deployment", "Service", "ServiceMonitor", "PrometheusRule", "ScaledObject");
    JsonNode container = kinds.get("Deployment").at("/spec/template/spec/containers/0");
    Map<String, String> environment = new HashMap<>();
    container
        .path("env")
        .forEach(one -> environment.put(one.path("name").asText(), one.path("value").asText()));
    Files.writeString(folder.resolve("token"), "s3cret");
    Files.writeString(folder.resolve("sasl.jaas.config"), SecureBroker.jaas(SecureBroker.PASSWORD));

    try (Installed service = inImage(environment, container.path("args"))) {
      for (String probe : List.of("startupProbe", "livenessProbe", "readinessProbe")) {
        service.awaitPage(container.at("/" + probe + "/httpGet/path").asText(), "ok");
      }
      Documents.send(broker.openAddress(), Documents.GOOD, Documents.BAD);
      assertThat(service.post("/v1/extract").statusCode()).isEqualTo(401);
      queryAll(service.url());

      assertThat(service.stop()).isZero();
      assertThat(service.log().lines())
          .isNotEmpty()
          .allSatisfy(line -> assertThat(JSON.readTree(line).has("message")).isTrue());
    }
  }

  @Test
  void theChartGivesMskAnAccountAndAJar() throws Exception {
    String flag = "-Dorg.apache.kafka.sasl.oauthbearer.allowed.urls=https://login.example/token";
    Map<String, JsonNode> kinds =
        byKind(
            output(
                "helm",
                "template",
                "promptrank",
                CHART,
                "--values=deploy/helm/msk.yaml",
                "--set=javaOptions=" + flag));
    JsonNode account = kinds.get("ServiceAccount").path("metadata");
    JsonNode pod = kinds.get("Deployment").at("/spec/template/spec");

    assertThat(account.path("annotations").has("eks.amazonaws.com/role-arn")).isTrue();
    assertThat(pod.path("serviceAccountName").asText())
        .isEqualTo(account.path("name").asText())
        .isEqualTo("promptrank");
    assertThat(pod.path("volumes").findValuesAsText("name")).contains("jars");
    assertThat(pod.path("initContainers").findValuesAsText("mountPath")).contains("/jars");
    assertThat(pod.path("containers").findValuesAsText("mountPath")).contains("/jars");
    assertThat(pod.at("/containers/0/env").findValuesAsText("value"))
        .contains("/jars/*", "-Xmx768m " + flag);
  }

  private static Map<String, JsonNode> byKind(String rendered) throws IOException {
    Map<String, JsonNode> kinds = new HashMap<>();
    YAML.readerFor(JsonNode.class)
        .<JsonNode>readValues(rendered)
        .forEachRemaining(object -> kinds.put(object.path("kind").asText(), object));
    return kinds;
  }

  @Test
  void theChartRunsTheApiAloneBehindAServiceOfReadyPods() throws Exception {
    List<JsonNode> objects =
        YAML.readerFor(JsonNode.class)
            .<JsonNode>readValues(
                output("helm", "template", "promptrank", CHART, "--set=api.only=true"))
            .readAll();

    assertThat(objects)
        .filteredOn(object -> object.at("/metadata/name").asText().equals("promptrank-api"))
        .singleElement()
        .matches(service -> !service.at("/spec/publishNotReadyAddresses").asBoolean());
    JsonNode container = objects.get(objects.size() - 1).at("/spec/template/spec/containers/0");
    Map<String, String> environment = new HashMap<>(Map.of("PROMPTRANK_MODEL", "none"));
    container
        .path("env")
        .forEach(one -> environment.put(one.path("name").asText(), one.path("value").asText()));
    try (Installed service = inImage(environment, container.path("args"))) {
      service.awaitPage("/health/ready", "ok");
      assertThat(service.post("/v1/extract").body()).contains("\"heat pump\"");
      service.awaitPage("/openapi.json", "/v1/extract");
    }
  }

  @Test
  void theComposeFileRunsTheService() throws Exception {
    JsonNode services =
        JSON.readTree(output("docker-compose", "--profile=monitoring", "config", "--format=json"))
            .path("services");
    assertThat(services.fieldNames())
        .toIterable()
        .contains("kafka", "registry", "prometheus", "grafana");
    try (RegistryStub registry = new RegistryStub()) {
      Map<String, String> environment = new HashMap<>();
      services
          .at("/promptrank/environment")
          .forEachEntry(
              (name, value) ->
                  environment.put(
                      name,
                      value
                          .asText()
                          .replace("kafka:19092", broker.openAddress())
                          .replace("http://registry:8081", registry.url())));
      assertThat(environment.values()).contains(broker.openAddress(), registry.url());
      environment.put("PROMPTRANK_MODEL", TestModels.SMALL);

      try (Installed service = inImage(environment, services.at("/promptrank/command"))) {
        service.awaitPage("/health/ready", "ok");
        Documents.send(broker.openAddress(), Documents.GOOD);
        service.awaitPage("/metrics", "outcome=\"event\"} 1.0");
        assertThat(service.post("/v1/extract").body()).contains("\"heat pump\"");
        assertThat(service.stop()).isZero();
      }
    }
  }

  /** Starts it with the CPU image's variables under the given ones, and its folders moved here. */
  private static Installed inImage(Map<String, String> given, JsonNode args) throws Exception {
    String dockerfile = Files.readString(Path.of("deploy/Dockerfile"));
    Map<String, String> environment = new HashMap<>();
    Pattern.compile("(?m)^ENV (?!PATH)(\\w+)=\"?([^\"\\n]*)")
        .matcher(dockerfile.substring(dockerfile.lastIndexOf("\nFROM ")))
        .results()
        .forEach(line -> environment.put(line.group(1), line.group(2)));
    environment.putAll(given);
    environment.replaceAll(
        (name, value) ->
            value
                .replaceFirst("^/tmp", folder.toString())
                .replaceFirst("^/models", ModelStore.defaultCacheDir().toString())
                .replace("/etc/promptrank/secrets", folder.toString()));
    assertThat(environment).containsEntry("PROMPTRANK_HTTP_HOST", "0.0.0.0");
    assertThat(environment.get("JAVA_OPTS")).doesNotContain("OnOutOfMemoryError");
    List<String> arguments = new ArrayList<>();
    args.forEach(argument -> arguments.add(argument.asText()));
    arguments.addAll(List.of("--http-host=127.0.0.1", "--http-port=0"));
    return new Installed(folder, environment, arguments);
  }

  private static void queryAll(String service) throws Exception {
    Path config =
        Files.writeString(
            folder.resolve("prometheus.yml"),
            "{global: {scrape_interval: 1s}, scrape_configs: [{job_name: promptrank, static_configs: [{targets: ['%s']}]}]}"
                .formatted(service.replace("http://", "")));
    String address;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = "127.0.0.1:" + free.getLocalPort();
    }
    Process prometheus =
        new ProcessBuilder(
                "prometheus",
                "--config.file=" + config,
                "--storage.tsdb.path=" + folder.resolve("tsdb"),
                "--web.listen-address=" + address)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      for (String query : queries()) {
        String url = "http://" + address + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8);
        await()
            .atMost(Installed.PATIENCE)
            .pollDelay(Duration.ZERO)
            .pollInterval(Duration.ofMillis(500))
            .ignoreExceptions()
            .untilAsserted(
                () ->
                    assertThat(JSON.readTree(Installed.get(url).body()).at("/data/result"))
                        .as(query)
                        .isNotEmpty());
      }
    } finally {
      prometheus.destroyForcibly().waitFor();
    }
  }

  private static List<String> queries() throws IOException {
    List<String> queries = new ArrayList<>();
    for (String panel :
        JSON.readTree(new File("deploy/grafana/dashboard.json")).findValuesAsText("expr")) {
      queries.add(panel.replace("$application", "promptrank").replace("$__rate_interval", "1m"));
    }
    // With "bool", a comparison gives its answer, and not only the series that it holds for.
    for (String alert : YAML.readTree(new File(ALERTS)).findValuesAsText("expr")) {
      queries.add(alert.replaceAll(" (>|==) ", " $1 bool ").replaceFirst("(?s)or absent.*", ""));
    }
    assertThat(queries).hasSizeGreaterThan(20);
    return queries;
  }
}
