package io.promptrank.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** A command may gain flags, and keeps those of the first release. */
class ReleaseFlagsTest {
  /** The start of an option's entry, as in "-h, --help" or "--top-k=N". */
  private static final Pattern ENTRY = Pattern.compile("(?m)^ {2,6}(-[-\\w]+(?:, -[-\\w]+)*)(=?)");

  private record Flag(String command, String name, boolean takesValue, boolean repeats) {
    static Flag of(String line) {
      String[] cells = line.split("\t", -1);
      return new Flag(cells[0], cells[1], cells[2].equals("1"), cells[3].equals("repeatable"));
    }

    String usage() {
      return takesValue ? name + "=" : name;
    }
  }

  @TestFactory
  Stream<DynamicTest> eachCommandKeepsItsFlagsAndTheirArity() throws IOException {
    return Release.text("flags.tsv")
        .lines()
        .map(Flag::of)
        .collect(groupingBy(Flag::command, TreeMap::new, toList()))
        .entrySet()
        .stream()
        .map(
            each ->
                DynamicTest.dynamicTest(
                    each.getKey(), () -> check(each.getKey(), each.getValue())));
  }

  private static void check(String command, List<Flag> flags) {
    List<String> args = new ArrayList<>(Stream.of(command.split(" ")).skip(1).toList());
    // Help does not show which flags repeat, but is refused after a repeat of one that does not.
    for (Flag flag : flags) {
      if (flag.repeats()) {
        args.addAll(List.of(flag.name(), "a=1", flag.name(), "b=2"));
      }
    }
    args.add("--help");

    assertThat(usagesIn(Release.output(args.toArray(String[]::new))))
        .containsAll(flags.stream().map(Flag::usage).toList());
  }

  private static List<String> usagesIn(String help) {
    return ENTRY
        .matcher(help)
        .results()
        .flatMap(entry -> Stream.of(entry.group(1).split(", ")).map(name -> name + entry.group(2)))
        .toList();
  }
}
