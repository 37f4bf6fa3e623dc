package io.promptrank;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.promptrank.kafka.client.ClientSettings;
import io.promptrank.kafka.client.StreamClients;
import io.promptrank.record.event.Event;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.junit.jupiter.api.Test;

/** The layout that docs/architecture.md draws. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.promptrank");

  @Test
  void aRecordGoesOneWay() {
    var layers =
        layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitecture()
            .layer("library")
            .definedBy("io.promptrank");
    for (String name :
        List.of(
            "cli",
            "config",
            "http",
            "metrics",
            "kafka",
            "stream",
            "lab",
            "record",
            "extract",
            "concept",
            "model",
            "document")) {
      layers = layers.layer(name).definedBy("io.promptrank." + name + "..");
    }
    layers
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("library")
        .mayOnlyBeAccessedByLayers("stream")
        .whereLayer("lab")
        .mayOnlyBeAccessedByLayers("cli", "http")
        .whereLayer("kafka")
        .mayOnlyBeAccessedByLayers("cli", "stream")
        .whereLayer("record")
        .mayOnlyAccessLayers("extract", "document")
        .whereLayer("extract")
        .mayOnlyAccessLayers("concept", "model", "document")
        .whereLayer("concept")
        .mayOnlyAccessLayers("record", "extract", "model", "document")
        .whereLayer("model")
        .mayNotAccessAnyLayer()
        .check(PRODUCT);
  }

  @Test
  void theDocumentValuesDependOnNothing() {
    classes()
        .that()
        .resideInAPackage("io.promptrank.document..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("io.promptrank.document..", "java..", "org.jspecify..")
        .check(PRODUCT);
  }

  @Test
  void eachLibraryIsKnownInOnePlace() {
    onlyIn(List.of("model"), "ai.onnxruntime..", "ai.onnx..", "ai.djl..");
    onlyIn(List.of("cli"), "picocli..", "me.tongfei..", "org.jline..", "ch.qos.logback..");
    onlyIn(List.of("http"), "org.eclipse.jetty..");
    onlyIn(List.of("concept.file"), "org.eclipse.rdf4j..");
    onlyIn(List.of("record.avro"), "org.apache.avro..");
    onlyIn(List.of("record.protobuf"), "com.squareup.wire..");
    onlyIn(List.of("record.protobuf", "model"), "com.google.protobuf..");
    onlyIn(List.of("kafka", "stream", "config", "cli"), "org.apache.kafka..");
  }

  @Test
  void theLibraryNeedsNoneOfTheProgramsOptionalDependencies() {
    onlyIn(
        List.of("cli", "config", "http", "metrics", "lab", "kafka.service", "kafka.broker"),
        "io.promptrank.config..",
        "io.promptrank.metrics..",
        "io.promptrank.kafka.service..",
        "io.promptrank.kafka.broker..",
        "kafka..",
        "org.apache.kafka.metadata..",
        "org.apache.kafka.server..",
        "io.micrometer..",
        "io.pebbletemplates..",
        "org.jgrapht..",
        "com.apporiented..",
        "org.apache.commons.text..");
  }

  @Test
  void kafkasClientsAreMadeInOnePlace() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(ClientSettings.class, StreamClients.class)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(KafkaProducer.class, KafkaConsumer.class)
        .orShould()
        .callMethod(Admin.class, "create", Map.class)
        .check(PRODUCT);
  }

  @Test
  void aDocumentBecomesAnEventInOnePlace() {
    // The serde's event is an extraction's, with no document.
    assertThat(PRODUCT.get(Event.class).getConstructorCallsToSelf())
        .extracting(call -> call.getOriginOwner().getSimpleName())
        .containsOnly("RecordProcessor", "ExtractionJson");
  }

  @Test
  void packagesFormNoCycles() {
    slices().matching("io.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  private static void onlyIn(List<String> ours, String... packages) {
    String[] allowed =
        ours.stream().map(name -> "io.promptrank." + name + "..").toArray(String[]::new);
    noClasses()
        .that()
        .resideOutsideOfPackages(allowed)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages)
        .check(PRODUCT);
  }
}
