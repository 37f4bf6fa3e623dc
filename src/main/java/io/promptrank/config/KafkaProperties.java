package io.promptrank.config;

import io.promptrank.record.input.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.streams.StreamsConfig;

/** The operator's properties for Kafka's clients, and which of them are secret. */
public final class KafkaProperties {
  public static final String HIDDEN = "[hidden]";

  /** At one level, a later one wins. */
  private static final List<String> OPTIONS =
      List.of("--kafka-config", "--kafka-secret", "--kafka");

  private static final String CLIENT =
      "^((main\\.|restore\\.|global\\.)?consumer|producer|admin)\\.";

  /** A name that is further than this from Kafka's own is taken to be a plug-in's. */
  private static final int SLIPS = 2;

  /** Loaded only when a property is given. */
  private static final class Known {
    static final Map<String, ConfigDef.ConfigKey> KEYS = new HashMap<>();

    static {
      KEYS.putAll(StreamsConfig.configDef().configKeys());
      KEYS.putAll(AdminClientConfig.configDef().configKeys());
      KEYS.putAll(ProducerConfig.configDef().configKeys());
      KEYS.putAll(ConsumerConfig.configDef().configKeys());
    }
  }

  private final Map<String, String> values = new HashMap<>();
  private final Map<String, Setting.Level> levels = new HashMap<>();
  private final Set<String> fromSecretFiles = new HashSet<>();

  /**
   * Reads the files that the settings name.
   *
   * @throws IllegalArgumentException for a wrong property; the message has none of its value
   */
  public KafkaProperties(List<Setting> settings) throws IOException {
    List<Setting> ours =
        settings.stream()
            .filter(setting -> OPTIONS.contains(setting.option()))
            .sorted(
                Comparator.comparing(Setting::level)
                    .thenComparing(setting -> OPTIONS.indexOf(setting.option())))
            .toList();
    for (Setting setting : ours) {
      if (setting.option().equals("--kafka-config")) {
        for (var entry : PropertiesFile.read(Path.of(setting.value()))) {
          levels.put(put(entry.getKey(), entry.getValue(), setting.value()), setting.level());
        }
        continue;
      }
      boolean secret = setting.option().equals("--kafka-secret");
      String[] pair = setting.value().split("=", 2);
      if (pair.length < 2 || pair[0].isBlank()) {
        throw new IllegalArgumentException(
            setting.option() + " takes " + (secret ? "KEY=FILE" : "KEY=VALUE"));
      }
      String value = secret ? TextFile.read(Path.of(pair[1].strip())) : pair[1];
      String key = put(pair[0].strip(), value.strip(), setting.origin());
      levels.put(key, setting.level());
      if (secret) {
        fromSecretFiles.add(key);
      }
    }
  }

  static boolean isKnown(String name) {
    return Known.KEYS.containsKey(name.replaceFirst(CLIENT, ""));
  }

  private String put(String typed, String value, String origin) {
    String lower = typed.toLowerCase(Locale.ROOT);
    String key = isKnown(lower) ? lower : typed;
    String name = lower.replaceFirst(CLIENT, "");
    if (!isKnown(key)) {
      if (value.isEmpty()) {
        // Not quoted: it may be the rest of a secret.
        throw new IllegalArgumentException(origin + " has a Kafka property without a value");
      }
      String dotted = name.replaceAll("[-_]", ".");
      String meant = Spelling.nearest(dotted, Known.KEYS.keySet());
      if (Spelling.distance(dotted, meant) <= SLIPS) {
        throw new IllegalArgumentException(
            "Unknown Kafka property '%s' in %s. Did you mean '%s'?"
                .formatted(
                    typed, origin, lower.substring(0, lower.length() - name.length()) + meant));
      }
    }
    if (name.equals(SaslConfigs.SASL_JAAS_CONFIG) && !value.contains("${")) {
      requireJaas(value, origin);
    }
    values.put(key, value);
    return key;
  }

  // Kafka's own message for a slip here quotes the password.
  private static void requireJaas(String value, String origin) {
    try {
      JaasContext.loadClientContext(Map.of(SaslConfigs.SASL_JAAS_CONFIG, new Password(value)));
    } catch (IllegalArgumentException | KafkaException e) {
      throw new IllegalArgumentException(
          "sasl.jaas.config in %s cannot be read. Its form is: MODULE required username=\"NAME\" password=\"SECRET\";"
              .formatted(origin));
    }
  }

  /** Whether a property is set at a higher level than this. */
  public boolean overrules(String key, Setting setting) {
    return levels.getOrDefault(key, setting.level()).compareTo(setting.level()) > 0;
  }

  public Map<String, String> values() {
    return Map.copyOf(values);
  }

  /** By name, with only the values that are known to be no secret. */
  public Map<String, String> masked() {
    Map<String, String> shown = new TreeMap<>();
    values.forEach(
        (key, value) -> {
          ConfigDef.ConfigKey known = Known.KEYS.get(key.replaceFirst(CLIENT, ""));
          boolean open =
              known != null
                  && known.type != ConfigDef.Type.PASSWORD
                  && !fromSecretFiles.contains(key);
          shown.put(key, open ? value : HIDDEN);
        });
    return shown;
  }
}
