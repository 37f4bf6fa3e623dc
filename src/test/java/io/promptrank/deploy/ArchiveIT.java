package io.promptrank.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.TestBroker;
import io.promptrank.kafka.broker.SecureBroker;
import io.promptrank.record.avro.RegistryStub;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The archive, as an operator runs it. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ArchiveIT {
  @TempDir static Path folder;

  @Test
  void runsTheDemoOutsideTheCheckout() throws Exception {
    try (var demo = new Installed(folder, Map.of(), List.of("demo", "--model=none"))) {
      assertThat(demo.status()).as(demo.log()).isZero();
      assertThat(demo.log()).contains("overnight tram service", "bin/promptrank extract FILE");
    }
  }

  @Test
  void servesASecuredClusterWithTheDocumentedRightsAndLogsNoSecret() throws Exception {
    Path jaas = folder.resolve("jaas");
    try (SecureBroker broker = new SecureBroker(folder);
        RegistryStub registry = new RegistryStub()) {
      Map<String, String> environment = new HashMap<>();
      environment.put("PROMPTRANK_BOOTSTRAP_SERVERS", broker.address);
      environment.put("PROMPTRANK_SCHEMA_REGISTRY", registry.url().replace("://", "://me:walrus@"));
      environment.put("PROMPTRANK_KAFKA_SECURITY_PROTOCOL", "SASL_SSL");
      environment.put("PROMPTRANK_KAFKA_SASL_MECHANISM", "SCRAM-SHA-512");
      environment.put(
          "PROMPTRANK_KAFKA",
          "ssl.truststore.type=PEM\nssl.truststore.location=" + broker.authority);
      environment.put("PROMPTRANK_KAFKA_SECRET", "sasl.jaas.config=" + jaas);

      Files.writeString(jaas, SecureBroker.jaas("a-walrus-in-a-hat"));
      try (var refused = new Installed(folder, environment, List.of("run", "--model=none"))) {
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.log())
            .contains("Check the user and password")
            .doesNotContain("walrus")
            .hasLineCount(1);
      }

      Files.writeString(jaas, SecureBroker.jaas(SecureBroker.PASSWORD));
      List<String> run = List.of("run", "--model=none", "--http-port=0", "--verbose");
      try (var service = new Installed(folder, environment, run)) {
        service.awaitPage("/health/ready", "ok");
        assertThat(service.url()).startsWith("http://127.0.0.1:");
        Documents.send(broker.openAddress(), Documents.GOOD, Documents.BAD);
        service.awaitPage("/metrics", "outcome=\"dead_letter\"} 1.0");

        registry.failWith = 503;
        Documents.send(broker.openAddress(), "\0\0\0\0\1\2");
        service.awaitPage("/health/ready", "waiting for the schema registry");
        service.awaitPage("/metrics", "promptrank_lag_records{application=\"promptrank\"} 2.0");
        assertThat(Installed.get(service.url() + "/health/ready").statusCode()).isEqualTo(503);
        assertThat(Installed.get(service.url() + "/health/live").statusCode()).isEqualTo(200);
        registry.failWith = 0;
        service.awaitPage("/metrics", "promptrank_lag_records{application=\"promptrank\"} 0.0");

        assertThat(service.stop()).as(service.log()).isZero();
        assertThat(service.log())
            .containsOnlyOnce("Settings: ")
            .contains(
                "kafka.sasl.jaas.config=[hidden]",
                "top-k=10",
                "Events: 1. Tombstones: 0. Dead letters: 2.")
            .doesNotContain("walrus", "heat pump", "night train");
      }
    }
  }

  @Test
  @Tag("slow")
  void isNotLiveWhileRecordsWaitAndNoneIsCommitted() throws Exception {
    try (TestBroker broker = TestBroker.start();
        var service =
            new Installed(
                folder,
                Map.of(),
                List.of(
                    "run",
                    "--bootstrap-servers=" + broker.address(),
                    "--model=none",
                    "--http-port=0",
                    "--stall-seconds=1",
                    "--guarantee=at-least-once",
                    "--kafka=group.protocol=streams",
                    "--kafka=commit.interval.ms=3600000"))) {
      service.awaitPage("/health/ready", "ok");
      Documents.send(broker.address(), Documents.GOOD);

      service.awaitPage("/health/live", "records wait, and none was committed");
      assertThat(Installed.get(service.url() + "/health/live").statusCode()).isEqualTo(503);
    }
  }
}
