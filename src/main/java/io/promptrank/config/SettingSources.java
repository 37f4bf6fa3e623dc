package io.promptrank.config;

import io.promptrank.config.Setting.Level;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Reads settings from the environment and from a file. An empty value is no setting.
 *
 * @param options the flags of all commands, since those may share an environment
 */
public record SettingSources(Set<String> options) {
  private static final String VARIABLE = "PROMPTRANK_";
  private static final String KAFKA = "kafka.";

  /** What Kubernetes sets in every pod beside a Service whose name begins with ours. */
  private static final Pattern SERVICE_LINK =
      Pattern.compile("\\w*(_SERVICE_(HOST|PORT\\w*)=|_PORT_\\d+_\\w+=|_PORT=(tcp|udp)://)");

  /**
   * The settings in {@code PROMPTRANK_} variables. A variable with several lines has several.
   *
   * @throws IllegalArgumentException for a name that is no option's
   */
  public List<Setting> in(Map<String, String> environment) {
    List<Setting> settings = new ArrayList<>();
    for (var variable : new TreeMap<>(environment).entrySet()) {
      String name = variable.getKey();
      String value = unquoted(variable.getValue().strip());
      if (!isOurs(name)
          || value.isEmpty()
          || SERVICE_LINK.matcher(name + "=" + value).lookingAt()) {
        continue;
      }
      String option = flag(name.substring(VARIABLE.length()));
      if (option.startsWith("--kafka-") && !isNearAnOption(option)) {
        String key = option.substring("--kafka-".length()).replace('-', '.');
        settings.add(new Setting("--kafka", key + "=" + value, Level.ENVIRONMENT, name));
        continue;
      }
      require(option, "Unknown variable '" + name + "'", SettingSources::variable);
      value
          .lines()
          .filter(line -> !line.isBlank())
          .forEach(
              line -> settings.add(new Setting(option, line.strip(), Level.ENVIRONMENT, name)));
    }
    return settings;
  }

  public static boolean isOurs(String variable) {
    return variable.toUpperCase(Locale.ROOT).startsWith(VARIABLE);
  }

  /**
   * The settings in a {@code --config} file.
   *
   * @throws IllegalArgumentException for a key that is no option's
   */
  public List<Setting> in(Path file) throws IOException {
    List<Setting> settings = new ArrayList<>();
    for (var entry : PropertiesFile.read(file)) {
      String key = entry.getKey();
      String value = unquoted(entry.getValue());
      String option = flag(key);
      if (key.toLowerCase(Locale.ROOT).startsWith(KAFKA) && !options.contains(option)) {
        String pair = key.substring(KAFKA.length()) + "=" + value;
        settings.add(new Setting("--kafka", pair, Level.FILE, file.toString()));
        continue;
      }
      if (value.isEmpty() && !options.contains(option)) {
        // Not quoted: it may be the rest of a secret.
        throw new IllegalArgumentException(file + " has a line that is not KEY=VALUE");
      }
      require(option, file + " has the unknown key '" + key + "'", flag -> flag.substring(2));
      if (option.equals("--config")) {
        throw new IllegalArgumentException(file + " cannot name another config file");
      }
      if (!value.isEmpty()) {
        settings.add(new Setting(option, value, Level.FILE, file.toString()));
      }
    }
    return settings;
  }

  /** A shell would have taken the quotes off, and "docker --env-file" does not. */
  private static String unquoted(String value) {
    return value.matches("\"[^\"]*\"|'[^']*'") ? value.substring(1, value.length() - 1) : value;
  }

  private boolean isNearAnOption(String option) {
    return Spelling.distance(option, Spelling.nearest(option, options)) <= 2;
  }

  private void require(String option, String problem, UnaryOperator<String> spelling) {
    if (options.contains(option)) {
      return;
    }
    String property = option.substring(2).replace('-', '.');
    String meant =
        !isNearAnOption(option) && KafkaProperties.isKnown(property)
            ? "--" + KAFKA + property
            : Spelling.nearest(option, options);
    throw new IllegalArgumentException(problem + ". Did you mean '" + spelling.apply(meant) + "'?");
  }

  private static String flag(String name) {
    return "--" + name.toLowerCase(Locale.ROOT).replaceAll("[_.]", "-").replaceFirst("^-+", "");
  }

  private static String variable(String flag) {
    return VARIABLE + flag.substring(2).toUpperCase(Locale.ROOT).replaceAll("[-.]", "_");
  }
}
