package io.promptrank.model.store;

import static java.util.Objects.requireNonNull;

import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.regex.Pattern;
import javax.net.ssl.HttpsURLConnection;
import okhttp3.OkHttpClient;
import org.apache.commons.lang3.function.Failable;

/** TLS as the JVM's own clients have it, which a private mirror may depend on. */
final class JvmTls {
  private JvmTls() {}

  /** It shows the key in {@code javax.net.ssl.keyStore}, and takes a server's common name. */
  static OkHttpClient.Builder client() {
    OkHttpClient usual = new OkHttpClient();
    return usual
        .newBuilder()
        .sslSocketFactory(
            HttpsURLConnection.getDefaultSSLSocketFactory(),
            requireNonNull(usual.x509TrustManager()))
        .hostnameVerifier(
            (host, session) ->
                usual.hostnameVerifier().verify(host, session)
                    || Failable.get(
                        () ->
                            isOnlyName(host, (X509Certificate) session.getPeerCertificates()[0])));
  }

  private static boolean isOnlyName(String host, X509Certificate server)
      throws CertificateParsingException {
    return server.getSubjectAlternativeNames() == null
        && server
            .getSubjectX500Principal()
            .getName()
            .matches("(?i)CN=" + Pattern.quote(host) + "(,.*)?");
  }
}
