package io.promptrank.http;

import com.google.common.base.Suppliers;
import io.promptrank.lab.heatmap.Inlined;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Sends each request to what answers its path. */
final class Routes extends Handler.Abstract {
  private static final String PLAIN = "text/plain; version=0.0.4; charset=utf-8";
  private static final List<String> DESCRIPTIONS =
      List.of("openapi.json", "document.schema.json", "event.schema.json");

  private final Map<String, BiConsumer<Response, Callback>> pages = new HashMap<>();
  private final @Nullable Api api;

  Routes(Probes probes, @Nullable Api api) {
    this.api = api;
    pages.put("/health/live", (response, done) -> health(probes.notLive().get(), response, done));
    pages.put("/health/ready", (response, done) -> health(probes.notReady().get(), response, done));
    addPage("/metrics", () -> Payload.of(PLAIN, probes.meters().scrape()));
    if (api != null) {
      addPage("/", Suppliers.memoize(() -> TrialPage.of(api.needsToken())));
      for (String name : DESCRIPTIONS) {
        addPage("/" + name, () -> Payload.of(Payload.JSON, Inlined.of(Routes.class, name).text()));
      }
    }
  }

  private void addPage(String path, Supplier<Payload> content) {
    pages.put(path, (response, done) -> content.get().send(response, done));
  }

  private static void health(Optional<String> trouble, Response response, Callback done) {
    response.setStatus(trouble.isEmpty() ? 200 : 503);
    Payload.of(PLAIN, trouble.orElse("ok") + "\n").send(response, done);
  }

  @Override
  public boolean handle(Request request, Response response, Callback done) {
    String path = Request.getPathInContext(request);
    BiConsumer<Response, Callback> page = pages.get(path);
    if (page != null) {
      if (allows("GET, HEAD", request, response, done)) {
        page.accept(response, done);
      }
    } else if (api != null && (Api.EXTRACT.equals(path) || Api.HEAT_MAP.equals(path))) {
      if (allows("POST", request, response, done)) {
        api.handle(path, request, response, done);
      }
    } else {
      String hint =
          api == null
              ? "Try /health/live, /health/ready or /metrics. For POST /v1/extract, start with --http-api."
              : "Try POST /v1/extract. /openapi.json has the routes.";
      new Problem(404, "not_found", hint).send(response, done);
    }
    return true;
  }

  private static boolean allows(String methods, Request request, Response response, Callback done) {
    boolean allowed = List.of(methods.split(", ")).contains(request.getMethod());
    if (!allowed) {
      response.getHeaders().put(HttpHeader.ALLOW, methods);
      new Problem(405, "method_not_allowed", "Use " + methods + ".").send(response, done);
    }
    return allowed;
  }
}
