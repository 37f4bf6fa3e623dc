package io.promptrank.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.promptrank.TestBroker;
import io.promptrank.TestModels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the program needs of its machine, and what it leaves there. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MachineIT {
  @TempDir static Path folder;

  @Test
  void aKilledServiceLeavesNoLibraryInTheTemporaryFolder(@TempDir Path temporary) throws Exception {
    try (TestBroker broker = TestBroker.start();
        var service =
            new Installed(
                folder,
                Map.of("JAVA_OPTS", "-Djava.io.tmpdir=" + temporary),
                List.of(
                    "run",
                    "--bootstrap-servers=" + broker.address(),
                    "--ranking=paper",
                    "--model=" + TestModels.SMALL,
                    "--kafka=producer.compression.type=snappy",
                    "--http-port=0"))) {
      service.awaitPage("/health/ready", "ok");
      Documents.send(broker.address(), Documents.GOOD);
      service.awaitPage("/metrics", "outcome=\"event\"} 1.0");
      service.awaitPage("/metrics", "promptrank_lag_records{application=\"promptrank\"} 0.0");
    }

    assertThat(temporary).isDirectoryNotContaining("regex:.*(onnxruntime|snappy|lz4|zstd)[^/]*");
  }

  @ParameterizedTest
  @CsvSource({
    "JAVA_OPTS, -Dos.arch=ppc64le, ppc64le (UnsatisfiedLinkError: no onnxruntime",
    "DJL_CACHE_DIR, text.txt/below, text.txt"
  })
  void saysInOneLineThatTheNativeLibrariesCannotLoad(String name, String value, String cause)
      throws Exception {
    Files.writeString(folder.resolve("text.txt"), "A heat pump moves warmth.");
    List<String> extract = List.of("extract", "--offline", "--cache-dir=empty", "text.txt");
    try (var run = new Installed(folder, Map.of(name, value), extract)) {
      assertThat(run.status()).as(run.log()).isEqualTo(1);
      assertThat(run.log()).contains(cause, "glibc 2.34", "--model none").hasLineCount(1);
    }
  }

  @Test
  void kafkaFindsALoginModuleInAnExtraJar(@TempDir Path work) throws Exception {
    Path source =
        Files.writeString(
            work.resolve("Login.java"),
            """
            public class Login extends org.apache.kafka.common.security.plain.PlainLoginModule {
              @Override public boolean login() {
                System.err.println("The extra login module ran.");
                Runtime.getRuntime().halt(0);
                return true;
              }
            }
            """);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
    Path jars = Files.createDirectory(work.resolve("more jars"));
    java.util.spi.ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(
            System.out,
            System.err,
            "cf",
            jars + "/login.jar",
            "-C",
            work.toString(),
            "Login.class");

    try (TestBroker broker = TestBroker.start();
        var run =
            new Installed(
                folder,
                Map.of("EXTRA_CLASSPATH", jars + "/*"),
                List.of(
                    "check",
                    "--model=none",
                    "--bootstrap-servers=" + broker.address(),
                    "--kafka=security.protocol=SASL_PLAINTEXT",
                    "--kafka=sasl.mechanism=PLAIN",
                    "--kafka=sasl.jaas.config=Login required;"))) {
      assertThat(run.status()).as(run.log()).isZero();
      assertThat(run.log()).contains("The extra login module ran.");
    }
  }

  @Test
  void refusesAnExtraJarThatIsMissing() throws Exception {
    try (var run = new Installed(folder, Map.of("EXTRA_CLASSPATH", "iam.jar"), List.of("--help"))) {
      assertThat(run.status()).isEqualTo(1);
      assertThat(run.log()).contains("EXTRA_CLASSPATH names iam.jar, which does not exist");
    }
  }
}
