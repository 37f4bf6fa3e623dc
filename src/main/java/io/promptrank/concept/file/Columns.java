package io.promptrank.concept.file;

import com.google.common.collect.Iterables;
import io.promptrank.concept.Taxonomy;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Which cells of a table's rows say what.
 *
 * @param id -1 if the first label is the id too
 * @param parent -1 if there is none
 */
record Columns(int id, List<Text> texts, int parent) {
  /** A column of labels. Any but the preferred ones may be several in a cell. */
  record Text(int column, String language, Taxonomy.Role role) {}

  private static final Pattern ID =
      Pattern.compile("(?:unique|concept|tag|term|category|topic|subject|label)? ?id");

  /** Where no column is plainly the id. */
  private static final Pattern OTHER_ID =
      Pattern.compile(
          "(?:concept|tag|term|category|topic|subject)? ?(?:uri|iri|url|code|key|identifier|slug|no|nr|number)");

  private static final Pattern PARENT = Pattern.compile("(?:parent|broader).*");

  /** These hold labels only where no other column does. */
  private static final Pattern GROUP = Pattern.compile("categor(?:y|ies)|topics?|subjects?");

  private static final Pattern TEXT =
      Pattern.compile(
          "(?:(?<preferred>(?:pref(?:erred)?|concept|tag|term|category|topic|display)? ?(?:label|name|term|title)|tags?|concepts?|categor(?:y|ies)|subcategory|topics?|subjects?|labels)"
              + "|(?<hidden>hidden ?(?:label|name|term)?s?)"
              + "|synonyms?|alias(?:es)?|variants?|keywords|alt(?:ernative|ernate)? ?(?:label|name|term)s?)"
              + "(?: ?\\d+)?(?: (?<language>[a-z]{2})(?: [a-z]{2})?)?");

  /** Annif's TSV, whose third column is a notation. */
  static final Columns ANNIF =
      new Columns(0, List.of(new Text(1, "", Taxonomy.Role.PREFERRED)), -1);

  static final Columns PLAIN =
      new Columns(
          0,
          List.of(
              new Text(1, "", Taxonomy.Role.PREFERRED), new Text(2, "", Taxonomy.Role.ALTERNATIVE)),
          3);
  static final Columns LIST =
      new Columns(-1, List.of(new Text(0, "", Taxonomy.Role.PREFERRED)), -1);

  /** Empty unless the cells name a column of labels, and in a wider table one more. */
  static Optional<Columns> ofHeader(List<String> cells) {
    List<String> names =
        cells.stream()
            .map(
                cell ->
                    cell.toLowerCase(Locale.ROOT)
                        .replaceAll("^skos:|\\([\\w ]{3}.*\\)|[\\W_]", " "))
            .map(StringUtils::normalizeSpace)
            .toList();
    List<Text> texts = new ArrayList<>();
    for (int column = 0; column < names.size(); column++) {
      Matcher name = TEXT.matcher(names.get(column));
      if (!ID.matcher(names.get(column)).matches() && name.matches()) {
        Taxonomy.Role role =
            name.group("preferred") != null
                ? Taxonomy.Role.PREFERRED
                : name.group("hidden") != null ? Taxonomy.Role.HIDDEN : Taxonomy.Role.ALTERNATIVE;
        texts.add(new Text(column, Objects.requireNonNullElse(name.group("language"), ""), role));
      }
    }
    Predicate<Text> group = text -> GROUP.matcher(names.get(text.column())).matches();
    if (texts.stream()
        .anyMatch(text -> text.role() == Taxonomy.Role.PREFERRED && !group.test(text))) {
      texts.removeIf(group);
    }
    Columns columns = new Columns(idIn(names), texts, indexOf(PARENT, names));
    boolean labels = texts.stream().anyMatch(text -> text.role() == Taxonomy.Role.PREFERRED);
    // "7,Name" is a row, and "Name,Notes" a header.
    boolean sure =
        columns.id() >= 0
            || columns.parent() >= 0
            || texts.size() > 1
            || TEXT.matcher(names.get(0)).matches();
    return labels && sure ? Optional.of(columns) : Optional.empty();
  }

  static boolean namesId(List<String> cells) {
    return idIn(cells.stream().map(cell -> cell.toLowerCase(Locale.ROOT)).toList()) >= 0;
  }

  private static int idIn(List<String> names) {
    return indexOf(ID, names) >= 0 ? indexOf(ID, names) : indexOf(OTHER_ID, names);
  }

  private static int indexOf(Pattern name, List<String> names) {
    return Iterables.indexOf(names, one -> name.matcher(one).matches());
  }
}
