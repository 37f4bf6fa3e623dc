package io.promptrank.cli.options;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which dead letters are meant. */
public final class DlqOptions {
  @Option(names = "--error", paramLabel = "CODE", split = ",")
  List<String> codes = new ArrayList<>();

  @Mixin public KafkaOptions kafka = new KafkaOptions();
  @Mixin public TopicOptions names = new TopicOptions();

  public boolean wants(String code) {
    return codes.isEmpty()
        || codes.stream().anyMatch(given -> given.strip().replace('-', '_').equalsIgnoreCase(code));
  }
}
