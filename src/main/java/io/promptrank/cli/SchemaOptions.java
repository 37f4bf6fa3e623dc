package io.promptrank.cli;

import io.promptrank.avro.Frames;
import io.promptrank.avro.Registry;
import io.promptrank.avro.RegistrySettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say where the schemas of a topic's records are found. */
final class SchemaOptions {
  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--schema-registry",
      paramLabel = "URL",
      description = "A registry with Confluent's API.")
  @Nullable String url;

  @Option(
      names = "--schema-registry-user",
      paramLabel = "NAME",
      description = "For basic authentication.")
  @Nullable String user;

  @Option(
      names = "--schema-registry-password-file",
      paramLabel = "FILE",
      description = "That user's password.")
  @Nullable Path passwordFile;

  @Option(
      names = "--schema-registry-token-file",
      paramLabel = "FILE",
      description = "A bearer token.")
  @Nullable Path tokenFile;

  @Option(
      names = "--schema-registry-ca",
      paramLabel = "FILE",
      description = "PEM certificates to trust for the registry. Default: the JVM's.")
  @Nullable Path trusted;

  @Option(names = "--schema-registry-read-only", description = "Never register a schema.")
  boolean readOnly;

  @Option(
      names = "--avro-schema",
      paramLabel = "FILE",
      description = "The schema of single-object Avro records; repeat it for more.")
  List<Path> files = new ArrayList<>();

  Frames frames() throws IOException {
    String given = url;
    if (given == null) {
      if (user != null
          || passwordFile != null
          || tokenFile != null
          || trusted != null
          || readOnly) {
        throw new ParameterException(
            command.commandLine(), "The registry's options need --schema-registry");
      }
      return new Frames(null, files);
    }
    RegistrySettings settings =
        Usage.checked(
            command,
            () -> new RegistrySettings(given, user, passwordFile, tokenFile, trusted, readOnly));
    return new Frames(new Registry(settings), files);
  }
}
