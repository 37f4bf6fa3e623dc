package io.promptrank.model.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.Route;
import org.jspecify.annotations.Nullable;

/** The proxies in {@code HTTPS_PROXY} and {@code HTTP_PROXY}. One that the JVM is given wins. */
final class Proxies extends ProxySelector {
  private static final String LOGIN = "Proxy-Authorization";

  private final Map<String, HttpUrl> byScheme = new HashMap<>();
  private final List<String> exempt;

  Proxies(Map<String, String> environment) throws ModelUnavailableException {
    exempt =
        Arrays.asList(variable(environment, "no_proxy").toLowerCase(Locale.ROOT).split("[,\\s]+"));
    for (String scheme : List.of("http", "https")) {
      String address = variable(environment, scheme + "_proxy");
      if (address.isEmpty()
          || exempt.contains("*")
          || System.getProperty(scheme + ".proxyHost") != null
          || System.getProperty("socksProxyHost") != null) {
        continue;
      }
      HttpUrl proxy = HttpUrl.parse(address.contains("://") ? address : "http://" + address);
      if (proxy == null || proxy.isHttps()) {
        // Not quoted: it may have a password.
        throw new ModelUnavailableException(
            "%s_PROXY must be an address such as http://proxy:3128. For SOCKS, set"
                + " -DsocksProxyHost and -DsocksProxyPort in JAVA_OPTS.",
            scheme.toUpperCase(Locale.ROOT));
      }
      byScheme.put(scheme, proxy);
    }
  }

  private static String variable(Map<String, String> environment, String name) {
    String value = environment.getOrDefault(name, "").strip();
    return value.isEmpty()
        ? environment.getOrDefault(name.toUpperCase(Locale.ROOT), "").strip()
        : value;
  }

  OkHttpClient.Builder appliedTo(OkHttpClient.Builder client) {
    return client
        .proxySelector(this)
        .proxyAuthenticator(this::logInToTunnel)
        .addNetworkInterceptor(this::logInToRelay);
  }

  /** For a message: the proxy that requests to {@code target} go through, or nothing. */
  String describe(HttpUrl target) {
    return proxyFor(target)
        .map(proxy -> " through the proxy " + proxy.host() + ":" + proxy.port())
        .orElse("");
  }

  private Optional<HttpUrl> proxyFor(HttpUrl target) {
    return exempt.stream().anyMatch(entry -> covers(entry, target))
        ? Optional.empty()
        : Optional.ofNullable(byScheme.get(target.scheme()));
  }

  private static boolean covers(String entry, HttpUrl target) {
    String suffix = "." + entry.replaceFirst("^\\*?\\.", "").replaceAll("[\\[\\]]", "");
    String host = "." + target.host();
    return !entry.isEmpty()
        && (host.endsWith(suffix) || (host + ":" + target.port()).endsWith(suffix));
  }

  @Override
  public List<Proxy> select(URI uri) {
    Optional<HttpUrl> proxy = proxyFor(requireNonNull(HttpUrl.get(uri)));
    if (proxy.isPresent()) {
      SocketAddress address =
          InetSocketAddress.createUnresolved(proxy.get().host(), proxy.get().port());
      return List.of(new Proxy(Proxy.Type.HTTP, address));
    }
    ProxySelector jvm = ProxySelector.getDefault();
    return jvm == null ? List.of(Proxy.NO_PROXY) : jvm.select(uri);
  }

  @Override
  public void connectFailed(URI uri, SocketAddress address, IOException failure) {}

  private @Nullable Request logInToTunnel(@Nullable Route route, Response challenge) {
    Request request = challenge.request();
    return request.method().equals("CONNECT") && request.header(LOGIN) == null
        ? withLogin(request).orElse(null)
        : null;
  }

  /** One hop at a time, so that no redirect takes the password to a host beyond the proxy. */
  private Response logInToRelay(Interceptor.Chain chain) throws IOException {
    Request request = chain.request();
    return chain.proceed(request.isHttps() ? request : withLogin(request).orElse(request));
  }

  private Optional<Request> withLogin(Request request) {
    return proxyFor(request.url())
        .filter(proxy -> !proxy.username().isEmpty())
        .map(proxy -> Credentials.basic(proxy.username(), proxy.password(), UTF_8))
        .map(login -> request.newBuilder().header(LOGIN, login).build());
  }
}
