package io.promptrank.concept.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.promptrank.concept.Taxonomy;
import io.promptrank.concept.TaxonomyBuilder;
import io.promptrank.record.input.Characters;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.function.FailableConsumer;
import org.eclipse.rdf4j.model.IRI;
import org.eclipse.rdf4j.model.Literal;
import org.eclipse.rdf4j.model.Statement;
import org.eclipse.rdf4j.model.Value;
import org.eclipse.rdf4j.model.vocabulary.OWL;
import org.eclipse.rdf4j.model.vocabulary.RDF;
import org.eclipse.rdf4j.model.vocabulary.SKOS;
import org.eclipse.rdf4j.model.vocabulary.SKOSXL;
import org.eclipse.rdf4j.rio.RDFParseException;
import org.eclipse.rdf4j.rio.RDFParser;
import org.eclipse.rdf4j.rio.helpers.AbstractRDFHandler;
import org.eclipse.rdf4j.rio.helpers.BasicParserSettings;
import org.eclipse.rdf4j.rio.helpers.XMLParserSettings;
import org.eclipse.rdf4j.rio.rdfxml.RDFXMLParser;
import org.eclipse.rdf4j.rio.turtle.TurtleParser;

/** Reads SKOS a statement at a time. It fetches no entity, DTD or import. */
final class SkosReader extends AbstractRDFHandler {
  /** For a file without a base of its own. Its ids are then given without it. */
  private static final String BASE = "file:///";

  private static final Map<IRI, Taxonomy.Role> ROLES =
      Map.of(
          SKOS.PREF_LABEL,
          Taxonomy.Role.PREFERRED,
          SKOS.ALT_LABEL,
          Taxonomy.Role.ALTERNATIVE,
          SKOS.HIDDEN_LABEL,
          Taxonomy.Role.HIDDEN);
  private static final Map<IRI, Taxonomy.Role> XL_ROLES =
      Map.of(
          SKOSXL.PREF_LABEL,
          Taxonomy.Role.PREFERRED,
          SKOSXL.ALT_LABEL,
          Taxonomy.Role.ALTERNATIVE,
          SKOSXL.HIDDEN_LABEL,
          Taxonomy.Role.HIDDEN);
  private static final Set<IRI> NO_CONCEPTS =
      Set.of(SKOS.CONCEPT_SCHEME, SKOS.COLLECTION, SKOS.ORDERED_COLLECTION);

  /** In SKOS-XL, a label is a resource of its own. */
  private record Reference(String id, String label, Taxonomy.Role role) {}

  private final TaxonomyBuilder taxonomy = new TaxonomyBuilder();
  private final Set<String> concepts = new HashSet<>();
  private final Set<String> placed = new HashSet<>();
  private final Set<String> excluded = new HashSet<>();
  private final List<Reference> references = new ArrayList<>();
  private final Map<String, Literal> forms = new HashMap<>();
  private long line;

  private SkosReader() {}

  static Taxonomy turtle(Reader text) throws IOException {
    return new SkosReader().read(new TurtleParser(), parser -> parser.parse(text, BASE));
  }

  static Taxonomy rdfXml(InputStream bytes) throws IOException {
    RDFParser xml = new RDFXMLParser();
    xml.set(XMLParserSettings.EXTERNAL_GENERAL_ENTITIES, false)
        .set(XMLParserSettings.EXTERNAL_PARAMETER_ENTITIES, false)
        .set(XMLParserSettings.LOAD_EXTERNAL_DTD, false)
        .set(XMLParserSettings.SECURE_PROCESSING, true);
    return new SkosReader().read(xml, parser -> parser.parse(bytes, BASE));
  }

  private Taxonomy read(RDFParser parser, FailableConsumer<RDFParser, IOException> parsing)
      throws IOException {
    parser.setRDFHandler(this).setParseLocationListener((number, column) -> line = number);
    parser
        .set(BasicParserSettings.VERIFY_URI_SYNTAX, false)
        .set(BasicParserSettings.VERIFY_LANGUAGE_TAGS, false);
    try {
      parsing.accept(parser);
    } catch (RDFParseException e) {
      String reason = String.valueOf(e.getMessage()).replaceAll(" ?\\[line .*", "");
      throw new TaxonomyFile.Mistake(
          e.getLineNumber() > 0 ? e.getLineNumber() : line,
          "not valid " + parser.getRDFFormat().getName() + ": " + reason);
    } catch (IllegalArgumentException e) {
      throw new TaxonomyFile.Mistake(line, e.getMessage());
    } catch (StackOverflowError e) {
      throw new TaxonomyFile.Mistake(line, "it is nested too deeply");
    }
    for (Reference reference : references) {
      Optional.ofNullable(forms.get(reference.label()))
          .ifPresent(form -> label(reference.id(), form, reference.role()));
    }
    // A concept's type may be a subclass, or left out. Having a place among others shows it.
    taxonomy.keep(
        id ->
            !excluded.contains(id)
                && (concepts.isEmpty() || concepts.contains(id) || placed.contains(id)));
    return taxonomy.build();
  }

  @Override
  public void handleStatement(Statement statement) {
    String id = idOf(statement.getSubject());
    IRI property = statement.getPredicate();
    Value value = statement.getObject();
    if (property.equals(SKOS.BROADER) || property.equals(SKOS.NARROWER)) {
      placed.addAll(List.of(id, idOf(value)));
    } else if (property.equals(SKOS.IN_SCHEME) || property.equals(SKOS.TOP_CONCEPT_OF)) {
      placed.add(id);
    }
    if (value instanceof Literal literal) {
      Optional.ofNullable(ROLES.get(property)).ifPresent(role -> label(id, literal, role));
      if (property.equals(SKOSXL.LITERAL_FORM)) {
        forms.put(id, literal);
      } else if (property.equals(OWL.DEPRECATED)
          && literal.getLabel().strip().matches("(?i)true|1")) {
        excluded.add(id);
      }
    } else if (property.equals(RDF.TYPE) && value.equals(SKOS.CONCEPT)) {
      concepts.add(id);
    } else if (property.equals(RDF.TYPE)
        && value instanceof IRI type
        && NO_CONCEPTS.contains(type)) {
      excluded.add(id);
    } else if (property.equals(SKOS.BROADER)) {
      taxonomy.broader(id, idOf(value));
    } else if (property.equals(SKOS.NARROWER)) {
      taxonomy.broader(idOf(value), id);
    } else if (property.equals(SKOS.RELATED)) {
      taxonomy.related(id, idOf(value));
    } else {
      Optional.ofNullable(XL_ROLES.get(property))
          .ifPresent(role -> references.add(new Reference(id, idOf(value), role)));
    }
  }

  private void label(String id, Literal label, Taxonomy.Role role) {
    taxonomy.label(
        id, Characters.checked(label.getLabel(), UTF_8), label.getLanguage().orElse(""), role);
  }

  private static String idOf(Value resource) {
    String iri = resource.stringValue();
    return iri.startsWith("file:") ? iri.replaceFirst("^file:/+", "") : iri;
  }
}
