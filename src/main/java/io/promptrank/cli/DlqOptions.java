package io.promptrank.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which dead letters are meant. */
final class DlqOptions {
  @Option(
      names = "--error",
      paramLabel = "CODE",
      split = ",",
      description = "Only those with one of these codes, such as missing_text.")
  List<String> codes = new ArrayList<>();

  @Mixin KafkaOptions kafka = new KafkaOptions();
  @Mixin TopicOptions names = new TopicOptions();

  boolean wants(String code) {
    return codes.isEmpty()
        || codes.stream().anyMatch(given -> given.strip().replace('-', '_').equalsIgnoreCase(code));
  }
}
