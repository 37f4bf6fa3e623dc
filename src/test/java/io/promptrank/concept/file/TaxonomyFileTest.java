package io.promptrank.concept.file;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.promptrank.concept.Taxonomy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TaxonomyFileTest {
  private static final List<String> TRAVEL = List.of("t Travel", "h Hotels|inn|guest house < t");
  private static final String SKOS =
      "@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <urn:x:> .\n";
  @TempDir Path folder;

  private Taxonomy read(String name, String text) throws IOException {
    return TaxonomyFile.read(Files.writeString(folder.resolve(name), text));
  }

  private static List<String> lines(Taxonomy taxonomy) {
    return IntStream.range(0, taxonomy.size())
        .mapToObj(
            i ->
                taxonomy.get(i).id()
                    + " "
                    + taxonomy.get(i).labels().stream()
                        .map(Taxonomy.Label::text)
                        .collect(joining("|"))
                    + taxonomy.ancestors(i).stream().map(id -> " < " + id).collect(joining()))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,label,synonyms,parent\nt,Travel,,\nh,Hotels,inn|guest house,t\n",
        "t,Travel\nh,Hotels,\"inn, guest house\",t",
        "t\tTravel\nh\tHotels\tinn; guest house\tt\n",
        "\uFEFFsep=;\r\nOur tags;;;\r\n;;;\r\nParent ID;Name;Aliases;ID\r\n;Travel;;t\r\n\r\nt;Hotels;\"inn;guest house\";h\r\n",
        "Our tags\n\nCode, Tag, Synonym 1, Synonym 2, Parent, Notes\nt, Travel, , , , all\nh, Hotels, inn, guest house, travel, \"a, b\"\n",
        "id,label,parent\nt,Travel,0\nh,Hotels,t\nh,inn,t\nh,guest house,t\n"
      })
  void aTableIsReadAsPeopleSaveIt(String table) throws IOException {
    assertThat(lines(read("tags.txt", table))).isEqualTo(TRAVEL);
    assertThat(
            lines(
                TaxonomyFile.read(
                    Files.writeString(
                        folder.resolve("wide.csv"), table.replace("\uFEFF", ""), UTF_16))))
        .isEqualTo(TRAVEL);
  }

  @Test
  void annifsAndIabsTablesAndAPlainListAreRead() throws IOException {
    assertThat(lines(read("a.tsv", "<urn:x:1>\t5\" disks\t004.5\n<urn:x:2>\t\"New\" media\n")))
        .containsExactly("urn:x:1 5\" disks", "urn:x:2 \"New\" media");
    assertThat(
            lines(
                read(
                    "i.tsv",
                    "Relational ID System\t\t\tTiers\t\nUnique ID\tParent\tName\tTier 1\tTier 2\n1\t\tPets\tPets\t\nX2\t1\tDogs, Large\tPets\tDogs, Large\n")))
        .containsExactly("1 Pets", "X2 Dogs, Large < 1");
    assertThat(lines(read("l.txt", "Hotels\nName\n")))
        .containsExactly("Hotels Hotels", "Name Name");
  }

  @Test
  void turtleGivesLabelsByLanguageAndLeavesOutWhatIsNoConcept() throws IOException {
    Path file = folder.resolve("t.ttl.gz");
    try (var packed = new GZIPOutputStream(Files.newOutputStream(file))) {
      packed.write(
          (SKOS
                  + """
          :all a s:ConceptScheme; s:prefLabel "All" .
          :t a s:Concept; s:prefLabel "Travel"@en-GB, "Reisen"@de; s:narrower :h .
          :h a s:Concept; s:hiddenLabel "Hotell"@sv; s:altLabel "Gasthof"@de; s:prefLabel "Hotels"@en; s:broader :old .
          :old a s:Concept; s:prefLabel "Inns"@en; <http://www.w3.org/2002/07/owl#deprecated> true .
          :x a s:Concept; <http://www.w3.org/2008/05/skos-xl#prefLabel> [<http://www.w3.org/2008/05/skos-xl#literalForm> "Spas"] .
          """)
              .getBytes(UTF_8));
    }
    Taxonomy taxonomy = TaxonomyFile.read(file);

    assertThat(lines(taxonomy))
        .containsExactly(
            "urn:x:t Travel|Reisen", "urn:x:h Hotell|Gasthof|Hotels < urn:x:t", "urn:x:x Spas");
    assertThat(
            List.of(
                taxonomy.label(0, "de"),
                taxonomy.label(0, "fr"),
                taxonomy.label(1, "de"),
                taxonomy.label(1, "sv")))
        .containsExactly("Reisen", "Travel", "Gasthof", "Hotels");
  }

  @Test
  void rdfXmlHasItsOwnEntitiesAndFetchesNothing() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret"), "hush");
    try (ServerSocket outside = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Taxonomy taxonomy =
          read(
              "t.xml",
              """
          <!DOCTYPE rdf:RDF SYSTEM "%1$s/dtd" [<!ENTITY x "urn:x:"> <!ENTITY file SYSTEM "%2$s"> <!ENTITY web SYSTEM "%1$s/e">]>
          <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://www.w3.org/2004/02/skos/core#" xmlns:owl="http://www.w3.org/2002/07/owl#">
            <owl:Ontology rdf:about="&x;"><owl:imports rdf:resource="%1$s/more"/></owl:Ontology>
            <Concept rdf:about="&x;h"><prefLabel>Hotels&file;&web;</prefLabel></Concept>
          </rdf:RDF>
          """
                  .formatted("http://127.0.0.1:" + outside.getLocalPort(), secret.toUri()));

      assertThat(lines(taxonomy)).containsExactly("urn:x:h Hotels");
      outside.setSoTimeout(1);
      assertThatThrownBy(outside::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void aCycleIsCutWithAWarningAndALongChainIsNone() throws IOException {
    Taxonomy cyclic = read("c.csv", "a,A,,b\nb,B,,c\nc,C,,a\nd,D,,d\n");
    assertThat(lines(cyclic)).containsExactly("a A < b < c", "b B < c", "c C", "d D");
    assertThat(cyclic.warnings()).singleElement().asString().contains("above themselves: 2");

    Taxonomy chain =
        read(
            "l.tsv",
            IntStream.range(0, 20_000)
                .mapToObj(i -> "c" + i + "\tL\t\t" + (i < 19_999 ? "c" + (i + 1) : ""))
                .collect(joining("\n")));
    assertThat(chain.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      t.csv | id,label¶a,A¶b,                  | t.csv:3: it has no label
      t.csv | id,label¶a,A¶b,B,C               | t.csv:3: it has more than 2 cells
      t.csv | id,label,parent¶a,A,¶¶b,B,z      | t.csv:4: its parent "z" is the id of no row
      t.csv | id,label¶a,"A¶b,B                | t.csv:2: a quoted cell is not closed
      t.csv | id,colour¶a,red                  | t.csv:1: the header names no column of labels
      t.csv | id,label                         | t.csv: it has no concept with a label
      t.csv | ''                               | t.csv: it has no concept with a label
      t.json | [{"id": 1}]                     | t.json:1: JSON is not read
      t.ttl | @prefix : <urn:x:> .¶:a :b :c .¶:a s:b | t.ttl:3: not valid Turtle
      t.rdf | <?xml version="1.0"?>¶<a>¶</b>   | t.rdf:
      t.xlsx | %PDF-1.7                        | t.xlsx: a PDF file
      """)
  void aMistakeIsRefusedWithItsLine(String name, String text, String message) {
    assertThatIOException()
        .isThrownBy(() -> read(name, text.replace('¶', '\n')))
        .withMessageContaining(message);
  }

  @Test
  void aLabelHasALimit() throws IOException {
    assertThat(read("t.csv", "a," + "😀".repeat(200)).size()).isEqualTo(1);
    assertThatIOException()
        .isThrownBy(() -> read("t.ttl", SKOS + ":a s:prefLabel '" + "x".repeat(201) + "' ."))
        .withMessageContaining("t.ttl:2: a label has 201 characters, over the limit of 200");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "7→Hotels→inn|true",
        "id,label¶7,Hotels|true",
        "Smith, John¶1,000 days¶hotels|false"
      })
  void aVocabularyThatIsATableIsNoticed(String text, boolean table) throws IOException {
    assertThat(
            TaxonomyFile.isOne(
                Files.writeString(folder.resolve("v"), text.replace('¶', '\n').replace('→', '\t'))))
        .isEqualTo(table);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
      t,Travel,,¶h,Hotels,inn,t¶tag,Tag,,                     ~ t Travel/h Hotels|inn < t/tag Tag
      Category,Subcategory¶Travel,Hotels                      ~ Hotels Hotels
      label,notes¶Hotels,old                                  ~ Hotels Hotels
      id,category,tag¶1,Travel,Hotels                         ~ 1 Hotels
      name,url,id¶Hotels,/h,1                                 ~ 1 Hotels
      label,label_id¶Hotels,1                                 ~ 1 Hotels
      No.,Tag,Description¶1,Hotels,Rooms                      ~ 1 Hotels
      slug,name,Parent Category ID,Synonyms (by comma)¶t,Travel,n/a,¶h,Hotels,t,inn ~ t Travel/h Hotels|inn < t
      Tags¶Hotels¶Food, drink¶Pets                            ~ Hotels Hotels/Food, drink Food, drink/Pets Pets
      """)
  void columnsAreToldApart(String table, String read) throws IOException {
    assertThat(String.join("/", lines(read("t.csv", table.replace('¶', '\n'))))).isEqualTo(read);
  }

  @Test
  void aConceptOfASubclassIsKept() throws IOException {
    assertThat(
            lines(
                read(
                    "t.ttl",
                    SKOS
                        + ":t a s:Concept; s:prefLabel 'Travel' . :h a :Own; s:prefLabel 'Hotels'; s:broader :t .")))
        .containsExactly("urn:x:t Travel", "urn:x:h Hotels < urn:x:t");
  }
}
