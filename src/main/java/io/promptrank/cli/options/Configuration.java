package io.promptrank.cli.options;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.promptrank.config.KafkaProperties;
import io.promptrank.config.Setting;
import io.promptrank.config.Setting.Level;
import io.promptrank.config.SettingSources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Joins flags, the environment and a file into one command line. They win in that order. */
public final class Configuration {
  /** These add up across levels, and {@link KafkaProperties} settles them key by key. */
  private static final Set<String> ADDED_UP = Set.of("--kafka", "--kafka-config", "--kafka-secret");

  /** Either of these overrules the other at a lower level. */
  private static final Set<String> CLUSTER = Set.of("--embedded", "--bootstrap-servers");

  /** The root of a command line. */
  public interface Holder {
    Configuration configuration();
  }

  private final List<Setting> settings = new ArrayList<>();
  private boolean flagsAlone;

  /** That of the program which {@code command} is a part of. */
  public static Configuration of(CommandSpec command) {
    return ((Holder) command.commandLine().getCommandSpec().root().userObject()).configuration();
  }

  /** Those in force, by rising level. */
  List<Setting> settings() {
    return List.copyOf(settings);
  }

  public boolean hasFlag(String option) {
    return settings.stream().anyMatch(s -> s.option().equals(option) && s.level() == Level.FLAG);
  }

  /** Where the options that a message names were set, if not by flags. Or else nothing. */
  public String originsIn(String message) {
    return settings.stream()
        .filter(setting -> setting.level() != Level.FLAG && !ADDED_UP.contains(setting.option()))
        .filter(setting -> names(message, setting.option()))
        .map(setting -> " " + setting.option() + " is from " + setting.origin() + ".")
        .distinct()
        .collect(joining());
  }

  private static boolean names(String message, String option) {
    String words = option.substring(2).replace("-", "[-_]");
    return Pattern.compile("(?<![\\w.])" + words + "(?![-\\w])").matcher(message).find();
  }

  /**
   * The arguments, with a flag for each setting that they do not overrule.
   *
   * @param program makes a copy of the whole program, which this spoils by parsing
   */
  public String[] complete(
      Supplier<CommandLine> program, String[] args, Map<String, String> environment)
      throws IOException {
    flagsAlone =
        environment.keySet().stream().noneMatch(SettingSources::isOurs)
            && Arrays.stream(args).noneMatch(arg -> arg.startsWith("--config"));
    if (flagsAlone) {
      return args;
    }
    CommandLine draft = program.get();
    commands(draft).forEach(command -> command.getCommandSpec().parser().collectErrors(true));
    ParseResult parsed = draft.parseArgs(args);
    List<CommandLine> path = parsed.asCommandLineList();
    CommandSpec command = path.get(path.size() - 1).getCommandSpec();
    if (path.stream().anyMatch(CommandLine::isUsageHelpRequested)
        || !command.subcommands().isEmpty()) {
      return args;
    }
    try {
      settle(command, gather(draft, environment, flagsIn(parsed)));
    } catch (IllegalArgumentException e) {
      throw new ParameterException(command.commandLine(), e.getMessage());
    }
    List<String> all = new ArrayList<>(List.of(args));
    all.addAll(
        all.indexOf(command.name()) + 1,
        settings.stream()
            .filter(setting -> setting.level() != Level.FLAG)
            .map(setting -> setting.option() + "=" + setting.value())
            .toList());
    return all.toArray(String[]::new);
  }

  /** Takes note of what was made of the {@linkplain #complete completed} arguments. */
  public void parsed(ParseResult parsed) {
    if (flagsAlone) {
      settings.addAll(flagsIn(parsed));
    }
  }

  private static List<Setting> flagsIn(ParseResult parsed) {
    List<Setting> flags = new ArrayList<>();
    for (ParseResult at = parsed; at != null; at = at.subcommand()) {
      for (OptionSpec option : at.matchedOptionsSet()) {
        List<String> values = option.originalStringValues();
        for (String value : values.isEmpty() ? List.of("true") : values) {
          flags.add(new Setting(option.longestName(), value, Level.FLAG, "a flag"));
        }
      }
    }
    return flags;
  }

  private static List<Setting> gather(
      CommandLine program, Map<String, String> environment, List<Setting> flags)
      throws IOException {
    SettingSources sources =
        new SettingSources(
            options(program)
                .filter(option -> !option.usageHelp())
                .map(OptionSpec::longestName)
                .collect(toSet()));
    List<Setting> all = new ArrayList<>(sources.in(environment));
    all.addAll(flags);
    var file = all.stream().filter(s -> s.option().equals("--config")).reduce((lower, top) -> top);
    if (file.isPresent()) {
      all.addAll(0, sources.in(Path.of(file.get().value())));
    }
    return all;
  }

  private void settle(CommandSpec command, List<Setting> all) {
    for (Setting setting : all) {
      OptionSpec option = command.findOption(setting.option());
      if (option == null || all.stream().anyMatch(other -> overrules(other, setting))) {
        continue;
      }
      if (setting.level() != Level.FLAG) {
        if (isAnotherCommandsChoice(option, setting.value())) {
          continue;
        }
        if (!option.isMultiValue()
            && settings.stream().anyMatch(other -> other.option().equals(setting.option()))) {
          throw new IllegalArgumentException(
              setting.origin() + " has more than one value for " + setting.option());
        }
      }
      settings.add(setting);
    }
  }

  private static boolean overrules(Setting higher, Setting lower) {
    return higher.level().compareTo(lower.level()) > 0
        && (higher.option().equals(lower.option())
            ? !ADDED_UP.contains(lower.option())
            : CLUSTER.containsAll(List.of(higher.option(), lower.option()))
                && !higher.value().equalsIgnoreCase("false"));
  }

  /** As {@code avro} is for {@code tail}, when that shares the service's settings. */
  private static boolean isAnotherCommandsChoice(OptionSpec option, String value) {
    return !Choices.offers(option, value)
        && options(option.command().root().commandLine())
            .anyMatch(
                other ->
                    other.longestName().equals(option.longestName())
                        && Choices.offers(other, value));
  }

  private static Stream<OptionSpec> options(CommandLine program) {
    return commands(program).flatMap(command -> command.getCommandSpec().options().stream());
  }

  private static Stream<CommandLine> commands(CommandLine command) {
    return Stream.concat(
        Stream.of(command),
        command.getSubcommands().values().stream().flatMap(Configuration::commands));
  }
}
