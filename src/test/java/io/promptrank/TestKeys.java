package io.promptrank;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManagerFactory;

/** A key and its self-signed certificate, for a server or a client on loopback. */
public record TestKeys(SSLContext context, Path pem) {
  private static final String PASSWORD = "changeit";

  /** The context shows the certificate, and trusts no other. */
  public static TestKeys in(Path folder, String... names) throws Exception {
    Path keys = folder.resolve("keys.p12");
    Path pem = folder.resolve("ca.pem");
    keytool(keys, List.of("-genkeypair", "-keyalg", "EC"), names);
    keytool(keys, List.of("-exportcert", "-rfc", "-file", pem.toString()));
    KeyStore store = KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray());
    KeyManagerFactory own = KeyManagerFactory.getInstance("PKIX");
    own.init(store, PASSWORD.toCharArray());
    TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
    trusted.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
    return new TestKeys(context, pem);
  }

  public HttpsServer server(boolean needsClientCertificate) throws IOException {
    HttpsServer server = HttpsServer.create();
    server.setHttpsConfigurator(
        new HttpsConfigurator(context) {
          @Override
          public void configure(HttpsParameters parameters) {
            SSLParameters own = context.getDefaultSSLParameters();
            own.setNeedClientAuth(needsClientCertificate);
            parameters.setSSLParameters(own);
          }
        });
    return server;
  }

  private static void keytool(Path keys, List<String> task, String... more) throws Exception {
    String program = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    ProcessBuilder keytool =
        new ProcessBuilder(program, "-keystore", keys.toString(), "-storepass", PASSWORD);
    keytool.command().addAll(task);
    keytool.command().addAll(List.of(more));
    assertThat(keytool.start().waitFor()).isZero();
  }
}
