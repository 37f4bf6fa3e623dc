package io.promptrank.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Writes the seeds of a target, named by its class, into a folder. */
public final class Seeds {
  private Seeds() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    List<?> seeds = (List<?>) Class.forName(args[0]).getMethod("seeds").invoke(null);
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(Path.of(args[1], "seed-" + i), (byte[]) seeds.get(i));
    }
  }

  static List<byte[]> of(String... texts) {
    return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
  }
}
