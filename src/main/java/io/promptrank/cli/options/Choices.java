package io.promptrank.cli.options;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** Spells an enum's constants as users type them: {@code code-point} for {@code CODE_POINT}. */
public final class Choices {
  private Choices() {}

  public static void register(CommandLine command) {
    command.getCommandSpec().options().stream()
        .flatMap(option -> Arrays.stream(option.auxiliaryTypes()))
        .filter(Class::isEnum)
        .forEach(type -> register(command, type));
  }

  /** Whether the option has a fixed set of values, with this among them. */
  static boolean offers(OptionSpec option, String typed) {
    return option.type().isEnum()
        && Arrays.stream(option.type().getEnumConstants())
            .anyMatch(choice -> spelling(choice).equalsIgnoreCase(typed));
  }

  private static <T> void register(CommandLine command, Class<T> type) {
    command.registerConverter(type, typed -> choose(type.getEnumConstants(), typed));
  }

  private static <T> T choose(T[] choices, String typed) {
    for (T choice : choices) {
      if (spelling(choice).equalsIgnoreCase(typed)) {
        return choice;
      }
    }
    String all = Arrays.stream(choices).map(Choices::spelling).collect(joining(", "));
    throw new TypeConversionException("'" + typed + "' is not one of " + all);
  }

  private static String spelling(Object choice) {
    return ((Enum<?>) choice).name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
