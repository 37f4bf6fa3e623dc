package io.promptrank.extract.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class JiraMarkupTest {
  @Test
  void setsCodeAsideAndHidesItsFences() {
    String source = "It stops.\n{code:java}\nint rowCount;\n{code}\nWhy?";
    Draft draft = cleaned(source);

    assertThat(visible(draft)).isEqualTo("It stops. int rowCount; Why?");
    assertThat(source.substring(draft.asides().nextSetBit(0), draft.asides().length()))
        .isEqualTo("\nint rowCount;\n");
  }

  @Test
  void hidesACommentsBylineAndTags() {
    assertThat(visible(cleaned("02/Mar/26 10:02 AM;user-a;[~user-b] {color:red}Slow{color}; see")))
        .isEqualTo("Slow ; see");
  }

  @Test
  void leavesALoneFenceAsItIs() {
    assertThat(cleaned("Enter {code} at 10:02; then wait; go").text())
        .isEqualTo("Enter {code} at 10:02; then wait; go");
  }

  private static Draft cleaned(String source) {
    Draft draft = new Draft(source);
    JiraMarkup.clean(source, draft);
    return draft;
  }

  private static String visible(Draft draft) {
    return draft.text().replaceAll("[\\s\\u2060]+", " ").strip();
  }
}
