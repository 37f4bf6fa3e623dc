package io.promptrank.fuzz;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import com.google.common.primitives.Bytes;
import io.promptrank.model.store.SafetensorsTarget;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The targets of load-tests/fuzz, on seeded changes to their seeds. */
class SeededFuzzTest {
  private static final int INPUTS = 1000;

  static Stream<Arguments> targets() {
    return Stream.of(
        target("markup", MarkupTarget.seeds(), MarkupTarget::fuzzerTestOneInput),
        target("envelopes", EnvelopesTarget.seeds(), EnvelopesTarget::fuzzerTestOneInput),
        target("avro", AvroTarget.seeds(), AvroTarget::fuzzerTestOneInput),
        target("csv", CsvTarget.seeds(), CsvTarget::fuzzerTestOneInput),
        target("safetensors", SafetensorsTarget.seeds(), SafetensorsTarget::fuzzerTestOneInput));
  }

  private static Arguments target(String name, List<byte[]> seeds, ThrowingConsumer<byte[]> run) {
    return argumentSet(name, seeds, run);
  }

  @ParameterizedTest
  @MethodSource("targets")
  void aReaderKeepsItsPromise(List<byte[]> seeds, ThrowingConsumer<byte[]> target) {
    Random random = new Random(1);
    for (int i = 0; i < INPUTS; i++) {
      byte[] input = changed(seeds.get(i % seeds.size()), seeds, random);
      assertThatCode(() -> target.accept(input))
          .as(() -> HexFormat.of().formatHex(input))
          .doesNotThrowAnyException();
    }
  }

  private static byte[] changed(byte[] seed, List<byte[]> seeds, Random random) {
    byte[] input = seed.clone();
    for (int left = 1 + random.nextInt(3); left > 0 && input.length > 0; left--) {
      int at = random.nextInt(input.length);
      if (random.nextBoolean()) {
        input[at] = (byte) random.nextInt(256);
      } else {
        byte[] other = seeds.get(random.nextInt(seeds.size()));
        int from = random.nextInt(other.length);
        input =
            Bytes.concat(
                Arrays.copyOf(input, at),
                Arrays.copyOfRange(other, from, Math.min(other.length, from + random.nextInt(12))),
                Arrays.copyOfRange(
                    input, Math.min(input.length, at + random.nextInt(12)), input.length));
      }
    }
    return input;
  }
}
