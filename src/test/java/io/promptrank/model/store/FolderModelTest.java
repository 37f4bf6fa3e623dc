package io.promptrank.model.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FolderModelTest {
  @TempDir Path cache;
  @TempDir Path models;
  private Path folder;
  private final AtomicInteger builds = new AtomicInteger();

  @BeforeEach
  void saveAModel() throws IOException {
    folder = Files.createDirectory(models.resolve("my-t5"));
    Files.writeString(folder.resolve("config.json"), "one");
  }

  private static ModelFiles open(Path cache, Path folder) throws IOException {
    return new ModelStore(cache, true, (task, done, total) -> {}).open(folder.toString());
  }

  private Path graphs() throws IOException {
    ModelFiles model = open(cache, folder);
    return model.derived(
        "graphs",
        empty -> {
          assertThat(empty).isEmptyDirectory();
          builds.incrementAndGet();
          Files.copy(model.file("config.json"), empty.resolve("graph"));
        });
  }

  @Test
  void readsFilesInPlaceAndNamesAMissingOne() throws IOException {
    ModelFiles model = open(cache, folder);

    assertThat(model.file("config.json")).isEqualTo(folder.resolve("config.json"));
    assertThatIOException()
        .isThrownBy(() -> model.file("model.safetensors"))
        .withMessageContaining(folder + " has no model.safetensors");
  }

  @Test
  void theLabelFollowsTheContentAlone() throws IOException {
    String label = open(cache, folder).label();
    assertThat(label).matches("my-t5@[0-9a-f]{7}");

    Files.setLastModifiedTime(folder.resolve("config.json"), FileTime.fromMillis(0));
    Files.writeString(folder.resolve("README.md"), "Notes");
    assertThat(open(cache, folder).label()).isEqualTo(label);

    Files.writeString(folder.resolve("config.json"), "two");
    assertThat(open(cache, folder).label()).isNotEqualTo(label);
  }

  @Test
  void buildsOnceAndInTheCache() throws IOException {
    assertThat(graphs()).isEqualTo(graphs()).startsWith(cache);
    assertThat(builds).hasValue(1);
    assertThat(folder.toFile().list()).containsExactly("config.json");
  }

  @Test
  void buildsAgainWhenAFileChanges() throws IOException {
    graphs();
    Files.writeString(folder.resolve("config.json"), "two");

    assertThat(graphs().resolve("graph")).hasContent("two");
  }

  @Test
  void buildsAgainWhenOneByteOfLargeWeightsChanges() throws IOException {
    Path weights = Files.write(folder.resolve("model.safetensors"), new byte[8 << 20]);
    Files.setLastModifiedTime(weights, FileTime.fromMillis(0));
    graphs();
    try (RandomAccessFile file = new RandomAccessFile(weights.toFile(), "rw")) {
      file.seek(20_000);
      file.write(1);
    }
    graphs();

    assertThat(builds).hasValue(2);
  }

  @ParameterizedTest
  @CsvSource({
    "The weights are cut short., The weights are cut short.",
    "No space left on device, Cannot write to the model cache"
  })
  void aFailedBuildLeavesNothingBehind(String fault, String message) throws IOException {
    ModelFiles.Recipe failing =
        empty -> {
          Files.writeString(empty.resolve("graph"), "half");
          throw new IOException(fault);
        };

    assertThatIOException()
        .isThrownBy(() -> open(cache, folder).derived("graphs", failing))
        .withMessageStartingWith(message);
    assertThat(graphs().resolve("graph")).hasContent("one");
  }

  @Test
  void waitsForAnotherProcessAndUsesItsBuild() throws Exception {
    Process other = startBuildInAnotherProcess();
    try {
      FutureTask<Path> ours = startWaitingBuild();
      other.getOutputStream().close();

      assertThat(ours.get().resolve("graph")).hasContent("theirs");
      assertThat(builds).hasValue(0);
    } finally {
      other.destroyForcibly().waitFor();
    }
  }

  @Test
  void takesOverFromAProcessThatIsKilledWhileBuilding() throws Exception {
    Process other = startBuildInAnotherProcess();
    FutureTask<Path> ours;
    try {
      ours = startWaitingBuild();
    } finally {
      other.toHandle().destroyForcibly();
      other.waitFor();
    }

    assertThat(ours.get().resolve("graph")).hasContent("one");
  }

  private FutureTask<Path> startWaitingBuild() {
    FutureTask<Path> build = new FutureTask<>(this::graphs);
    Thread thread = new Thread(build);
    thread.start();
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> thread.getState() == Thread.State.TIMED_WAITING);
    return build;
  }

  private Process startBuildInAnotherProcess() throws IOException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                SlowBuild.class.getName(),
                cache.toString(),
                folder.toString())
            .start();
    assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("building");
    return process;
  }

  /** Stays in its recipe until standard input closes. */
  static final class SlowBuild {
    private SlowBuild() {}

    public static void main(String[] arguments) throws IOException {
      open(Path.of(arguments[0]), Path.of(arguments[1]))
          .derived(
              "graphs",
              empty -> {
                Files.writeString(empty.resolve("graph"), "theirs");
                System.out.println("building");
                System.in.readAllBytes();
              });
    }
  }
}
