package io.promptrank.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.kafka.broker.SecureBroker;
import io.promptrank.record.avro.RegistryStub;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CheckIT {
  @TempDir static Path folder;
  @AutoClose private static SecureBroker broker;
  private static String secured;
  private static String open;
  private static List<AclBinding> rights;

  @BeforeAll
  static void start() throws Exception {
    broker = new SecureBroker(folder);
    rights = SecureBroker.documentedRights("The service");
    open = "--bootstrap-servers=" + broker.openAddress();
    secured =
        "--kafka-config="
            + Files.writeString(
                folder.resolve("client.properties"),
                """
                bootstrap.servers=%s
                security.protocol=SASL_SSL
                sasl.mechanism=SCRAM-SHA-512
                ssl.truststore.type=PEM
                ssl.truststore.location=%s
                sasl.jaas.config=%s
                """
                    .formatted(
                        broker.address,
                        broker.authority,
                        SecureBroker.jaas(SecureBroker.PASSWORD)));
    Run.withInput(
        "{\"body\": \"We bought a heat pump.\"}", "publish", open, "--text-field=body", "-");
  }

  @BeforeEach
  void grant() throws Exception {
    broker.grantOnly(rights);
  }

  @Test
  void passesWithTheDocumentedRightsAndNamesEachThatIsTakenAway() throws Exception {
    assertThat(check(secured, "--text-field=body").out())
        .contains("1 of the latest 1 can be read")
        .doesNotContain("fail");
    assertThat(rights).hasSize(11);
    for (AclBinding lost : rights) {
      broker.grantOnly(rights.stream().filter(right -> !right.equals(lost)).toList());

      Run run = check(secured, "--text-field=body");

      boolean needed = isNeeded(lost);
      assertThat(run.status()).as(lost + run.out()).isEqualTo(needed ? 1 : 0);
      assertThat(run.out().lines().filter(line -> line.startsWith(needed ? "fail" : "warn")))
          .singleElement()
          .asString()
          .contains("Grant", lost.entry().operation().name(), '"' + lost.pattern().name() + '"');
    }
  }

  @Test
  void saysAllThatIsWrongAndChangesNothing() throws Exception {
    try (RegistryStub registry = new RegistryStub();
        Admin admin = Admin.create(Map.of("bootstrap.servers", broker.openAddress()))) {
      Run run =
          check(
              open,
              "--application-id=trial",
              "--output-topic=fresh",
              "--output-format=avro",
              "--schema-registry=" + registry.url(),
              "--kafka=max.poll.records=100000");

      assertThat(run.status()).isEqualTo(1);
      assertThat(run.out())
          .contains(
              "Choose one with --text-field",
              "could stall",
              "\"fresh\" will be created",
              "will be registered");
      assertThat(run.err()).isEqualTo("To fix: 2.\n");
      assertThat(admin.listTopics().names().get()).doesNotContain("fresh", "trial-retry");
      assertThat(admin.listConsumerGroupOffsets("trial").partitionsToOffsetAndMetadata().get())
          .isEmpty();
      assertThat(registry.requests)
          .isNotEmpty()
          .noneMatch(request -> request.endsWith("/versions"));
    }
  }

  @Test
  void aReplayWorksWithTheRightsThatAreDocumentedForIt() throws Exception {
    String[] serve = {
      "run", secured, "--model=none", "--until=end", "--http-port=-1", "--text-field=text"
    };
    assertThat(Run.of(serve).err()).contains("Dead letters: 1.");
    List<AclBinding> more = new ArrayList<>(rights);
    more.addAll(SecureBroker.documentedRights("`dlq`, besides"));
    broker.grantOnly(more);

    assertThat(Run.of("dlq", "replay", secured).err()).contains("1 sent");

    // It gets by without the rights that are not needed.
    broker.grantOnly(rights.stream().filter(CheckIT::isNeeded).toList());
    serve[serve.length - 1] = "--text-field=body";
    assertThat(Run.of(serve).err()).contains("Events: 1.");
  }

  @Test
  void aVariablesBrokersBeatThoseOfTheFile() throws Exception {
    Path config = Files.writeString(folder.resolve("old.properties"), "bootstrap-servers=no port");
    var environment = Map.of("PROMPTRANK_KAFKA_BOOTSTRAP_SERVERS", broker.openAddress());

    assertThat(Run.withEnvironment(environment, "dlq", "list", "--config=" + config).status())
        .isZero();
  }

  @Test
  void refusesWhatTheConsumerWould() {
    assertThat(
            Run.of("check", "--embedded", "--model=none", "--kafka=session.timeout.ms=3000").out())
        .contains("heartbeat.interval.ms (3000) must be below session.timeout.ms (3000)");
  }

  private static Run check(String... options) {
    return Run.of(
        Stream.concat(Stream.of("check", "--model=none"), Stream.of(options))
            .toArray(String[]::new));
  }

  private static boolean isNeeded(AclBinding right) {
    return right.entry().operation() != AclOperation.DESCRIBE_CONFIGS
        && !right.pattern().name().endsWith("-attempts");
  }
}
