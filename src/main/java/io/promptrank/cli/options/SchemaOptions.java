package io.promptrank.cli.options;

import static io.promptrank.cli.options.UsageException.checked;
import static io.promptrank.cli.options.UsageException.refuseIf;

import io.promptrank.record.avro.Frames;
import io.promptrank.record.avro.Registry;
import io.promptrank.record.avro.RegistrySettings;
import io.promptrank.record.avro.RegistryTls;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where the schemas of a topic's records are found. */
public final class SchemaOptions {
  @Option(names = "--schema-registry", paramLabel = "URL")
  public @Nullable String url;

  @Option(names = "--schema-registry-user", paramLabel = "NAME")
  @Nullable String user;

  @Option(names = "--schema-registry-password-file", paramLabel = "FILE")
  @Nullable Path passwordFile;

  @Option(names = "--schema-registry-token-file", paramLabel = "FILE")
  @Nullable Path tokenFile;

  @Option(names = "--schema-registry-cluster", paramLabel = "ID")
  @Nullable String cluster;

  @Option(names = "--schema-registry-identity-pool", paramLabel = "ID")
  @Nullable String identityPool;

  @Option(names = "--schema-registry-ca", paramLabel = "FILE")
  @Nullable Path trusted;

  @Option(names = "--schema-registry-keystore", paramLabel = "FILE")
  @Nullable Path keystore;

  @Option(names = "--schema-registry-keystore-password-file", paramLabel = "FILE")
  @Nullable Path keystorePasswordFile;

  @Option(names = "--schema-registry-read-only")
  boolean readOnly;

  @Option(names = "--avro-schema", paramLabel = "FILE")
  List<Path> files = new ArrayList<>();

  public Frames frames() throws IOException {
    String given = url;
    RegistryTls tls = checked(() -> new RegistryTls(trusted, keystore, keystorePasswordFile));
    if (given == null) {
      refuseIf(
          readOnly
              || !tls.equals(RegistryTls.DEFAULT)
              || ObjectUtils.anyNotNull(user, passwordFile, tokenFile, cluster, identityPool),
          "The registry's options need --schema-registry");
      return new Frames(null, files);
    }
    RegistrySettings settings =
        checked(
            () ->
                new RegistrySettings(
                    given, user, passwordFile, tokenFile, cluster, identityPool, tls, readOnly));
    return new Frames(new Registry(settings), files);
  }
}
