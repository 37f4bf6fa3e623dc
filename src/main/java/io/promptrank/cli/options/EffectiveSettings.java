package io.promptrank.cli.options;

import static java.util.stream.Collectors.joining;

import io.promptrank.config.KafkaProperties;
import io.promptrank.config.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A command's settings in one line, for the log: those that were given, then the defaults. */
public final class EffectiveSettings {
  /** An option's help is the one place that has every default, as users would type it. */
  private static final Pattern DEFAULT = Pattern.compile("Default: (\\S+?)(\\.$|, )");

  private EffectiveSettings() {}

  /** {@code kafka} has the values of Kafka's properties that may be shown. */
  public static String of(CommandSpec command, Map<String, String> kafka) {
    List<Setting> settings = Configuration.of(command).settings();
    List<String> given = new ArrayList<>();
    List<String> defaults = new ArrayList<>();
    for (OptionSpec option : command.options()) {
      String flag = option.longestName();
      List<Setting> own = settings.stream().filter(s -> s.option().equals(flag)).toList();
      Matcher preset = DEFAULT.matcher(String.join(" ", option.description()));
      if (own.isEmpty() && preset.find()) {
        defaults.add(flag.substring(2) + "=" + preset.group(1));
      } else if (!own.isEmpty() && !flag.equals("--kafka") && !flag.equals("--kafka-secret")) {
        given.add(
            "%s=%s (%s)"
                .formatted(
                    flag.substring(2),
                    flag.equals(HttpOptions.TOKEN)
                        ? KafkaProperties.HIDDEN
                        : own.stream().map(s -> withoutLogin(s.value())).collect(joining(",")),
                    own.stream().map(Setting::origin).distinct().collect(joining(", "))));
      }
    }
    kafka.forEach((key, value) -> given.add("kafka." + key + "=" + withoutLogin(value)));
    return "Settings: " + String.join(", ", given) + ". Defaults: " + String.join(", ", defaults);
  }

  private static String withoutLogin(String value) {
    return value.replaceAll("://.*@", "://" + KafkaProperties.HIDDEN + "@");
  }
}
