package io.promptrank.record.avro;

import io.promptrank.record.input.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Collections;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * The certificates on both sides of a connection to a registry.
 *
 * @param trusted PEM certificates to trust, in place of the JVM's
 * @param keystore our own key and certificate, in PKCS #12 or JKS
 */
public record RegistryTls(
    @Nullable Path trusted, @Nullable Path keystore, @Nullable Path passwordFile) {
  public static final RegistryTls DEFAULT = new RegistryTls(null, null, null);

  public RegistryTls {
    if (keystore == null && passwordFile != null) {
      throw new IllegalArgumentException(
          "--schema-registry-keystore-password-file needs --schema-registry-keystore");
    }
  }

  /** Empty if the JVM's own will do. */
  Optional<SSLContext> context() throws IOException {
    if (equals(DEFAULT)) {
      return Optional.empty();
    }
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(
          keystore == null ? null : showing(keystore),
          trusted == null ? null : trusting(trusted),
          null);
      return Optional.of(context);
    } catch (GeneralSecurityException e) {
      throw new IOException("This JVM cannot set up TLS.", e);
    }
  }

  private KeyManager[] showing(Path file) throws IOException {
    TextFile.checkReadable(file);
    char[] password =
        (passwordFile == null ? "" : RegistrySettings.secret(passwordFile)).toCharArray();
    String wrong =
        file
            + ": not a PKCS #12 or JKS file with a private key, or --schema-registry-keystore-password-file does not open it.";
    try {
      KeyStore store = KeyStore.getInstance(file.toFile(), password);
      for (String alias : Collections.list(store.aliases())) {
        if (store.isKeyEntry(alias)) {
          KeyManagerFactory keys =
              KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
          keys.init(store, password);
          return keys.getKeyManagers();
        }
      }
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      throw new IOException(wrong, e);
    }
    throw new IOException(wrong);
  }

  private static TrustManager[] trusting(Path pem) throws IOException {
    try (InputStream certificates = Files.newInputStream(pem)) {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate one :
          CertificateFactory.getInstance("X.509").generateCertificates(certificates)) {
        store.setCertificateEntry(String.valueOf(store.size()), one);
      }
      if (store.size() == 0) {
        throw new CertificateException();
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      return trust.getTrustManagers();
    } catch (GeneralSecurityException e) {
      throw new IOException(pem + ": not a file of PEM certificates.", e);
    }
  }
}
