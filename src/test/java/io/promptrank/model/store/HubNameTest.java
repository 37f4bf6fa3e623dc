package io.promptrank.model.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class HubNameTest {
  @Property
  void anAcceptedNameIsOneFolderAndItsRevisionOneFile(
      @ForAll @StringLength(max = 6) @Chars({'a', '.', '/', '-'}) String owner,
      @ForAll @StringLength(max = 6) @Chars({'a', '.', '/', '-'}) String revision) {
    HubName.parse("a" + owner + "@a" + revision)
        .ifPresent(
            name -> {
              Path path = Path.of("cache", name.folderName(), name.encodedRevision());
              assertThat(path.normalize()).isEqualTo(path);
              assertThat(path.getNameCount()).isEqualTo(3);
            });
  }
}
