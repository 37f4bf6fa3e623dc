package io.promptrank.kafka.broker;

import static org.awaitility.Awaitility.await;

import io.promptrank.kafka.admin.Topics;
import io.promptrank.kafka.client.RecordLimit;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/**
 * A broker with SCRAM over TLS and the default topics. Its one user has the rights in
 * docs/operations.md. A second listener, in plain text, is the administrator's.
 */
public final class SecureBroker implements AutoCloseable {
  public static final String PASSWORD = "a-walrus-in-a-waistcoat";
  private static final String USER = "promptrank";
  private static final String STORE_PASSWORD = "for-the-broker";
  private static final String MODULE =
      "org.apache.kafka.common.security.scram.ScramLoginModule required";

  /** The certificate to trust, in PEM. */
  public final Path authority;

  public final String address;
  private final EmbeddedBroker broker;
  private final Admin admin;

  public SecureBroker(Path folder) throws Exception {
    Path store = folder.resolve("broker.p12");
    authority = Files.writeString(folder.resolve("ca.crt"), certificate(store));
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = "127.0.0.1:" + free.getLocalPort();
    }
    broker =
        EmbeddedBroker.start(
            0,
            null,
            RecordLimit.DEFAULT,
            settings -> {
              settings.merge("listeners", ",SASL_SSL://" + address, String::concat);
              settings.merge("advertised.listeners", ",SASL_SSL://" + address, String::concat);
              settings.put(
                  "listener.security.protocol.map",
                  "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL");
              settings.put("sasl.enabled.mechanisms", "SCRAM-SHA-512");
              settings.put("listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config", MODULE + ";");
              settings.put("ssl.keystore.location", store.toString());
              settings.put("ssl.keystore.password", STORE_PASSWORD);
              settings.put(
                  "authorizer.class.name",
                  "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
              settings.put("super.users", "User:ANONYMOUS");
            });
    admin = Admin.create(Map.of("bootstrap.servers", broker.address()));
    var scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
    admin
        .alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(USER, scram, PASSWORD)))
        .all()
        .get();
    Topics names = Topics.DEFAULT;
    admin
        .createTopics(
            List.of(names.input(), names.output(), names.deadLetters(), names.retries()).stream()
                .map(name -> new NewTopic(name, 1, (short) 1))
                .toList())
        .all()
        .get();
    grantOnly(documentedRights("The service"));
  }

  private static String certificate(Path store) throws Exception {
    new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-alias",
            "broker",
            "-keyalg",
            "EC",
            "-dname",
            "CN=broker",
            "-ext",
            "san=ip:127.0.0.1",
            "-keystore",
            store.toString(),
            "-storepass",
            STORE_PASSWORD)
        .start()
        .waitFor();
    byte[] der =
        KeyStore.getInstance(store.toFile(), STORE_PASSWORD.toCharArray())
            .getCertificate("broker")
            .getEncoded();
    return "-----BEGIN CERTIFICATE-----\n"
        + Base64.getMimeEncoder().encodeToString(der)
        + "\n-----END CERTIFICATE-----\n";
  }

  /** The rows of the manual's table of ACLs that begin with {@code who}. */
  public static List<AclBinding> documentedRights(String who) throws IOException {
    return Pattern.compile(
            "(?m)^\\| " + who + " \\| (\\w+) \\| `([^`]+)`(, prefixed)? \\| ([\\w, ]+) \\|$")
        .matcher(Files.readString(Path.of("docs/operations.md")))
        .results()
        .flatMap(
            row ->
                Pattern.compile(", ")
                    .splitAsStream(row.group(4))
                    .map(
                        operation ->
                            new AclBinding(
                                new ResourcePattern(
                                    ResourceType.fromString(snake(row.group(1))),
                                    row.group(2),
                                    row.group(3) == null
                                        ? PatternType.LITERAL
                                        : PatternType.PREFIXED),
                                new AccessControlEntry(
                                    "User:" + USER,
                                    "*",
                                    AclOperation.fromString(snake(operation)),
                                    AclPermissionType.ALLOW))))
        .toList();
  }

  private static String snake(String name) {
    return name.replaceAll("(?<=[a-z])(?=[A-Z])", "_");
  }

  /** Returns once the broker goes by them. */
  public void grantOnly(List<AclBinding> rights) throws Exception {
    admin.deleteAcls(List.of(AclBindingFilter.ANY)).all().get();
    admin.createAcls(rights).all().get();
    await()
        .pollInterval(Duration.ofMillis(20))
        .until(
            () ->
                Set.copyOf(admin.describeAcls(AclBindingFilter.ANY).values().get())
                    .equals(Set.copyOf(rights)));
  }

  public static String jaas(String password) {
    return MODULE + " username=\"" + USER + "\" password=\"" + password + "\";\n";
  }

  /** Where anyone may do anything. */
  public String openAddress() {
    return broker.address();
  }

  @Override
  public void close() throws IOException {
    admin.close();
    broker.close();
  }
}
