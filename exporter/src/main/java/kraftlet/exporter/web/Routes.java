package kraftlet.exporter.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import kraftlet.exporter.metrics.Build;
import kraftlet.exporter.metrics.Catalogue;
import kraftlet.exporter.metrics.Exposition;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.Json;
import kraftlet.exporter.render.Views;
import kraftlet.exporter.render.page.StatusPage;
import kraftlet.exporter.web.Responder.Lane;
import kraftlet.exporter.web.security.WebSecurity;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What each path answers. */
final class Routes {
    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);
    private static final String JSON = "application/json";
    private static final String TEXT = "text/plain; charset=utf-8";

    private final Supplier<Views> views;
    private final int maxSeries;
    private final Exposition exposition;
    private final Responder responder;
    private final Router router;

    Routes(Vertx vertx, WebSecurity security, Catalogue catalogue, Supplier<Views> views) {
        this.views = views;
        this.maxSeries = catalogue.maxSeries();
        this.exposition = new Exposition(catalogue);
        this.responder = new Responder(vertx);
        this.router = Router.router(vertx);
        get("/-/healthy").handler(context -> text(context, 200, "Healthy"));
        get("/-/ready").handler(this::ready);
        router.route().handler(Routes::defaultHeaders);
        router.route().handler(security.guard(vertx));
        get("/metrics").handler(this::metrics);
        get("/api/v1/runtimes").handler(this::runtimes);
        get("/api/v1/report").handler(this::report);
        get("/").handler(this::page);
        get("/status.js")
                .handler(context -> context.response()
                        .putHeader(HttpHeaders.CONTENT_TYPE, "text/javascript; charset=utf-8")
                        .end(StatusPage.SCRIPT));
        router.route().failureHandler(Routes::badInput);
        router.errorHandler(400, context -> text(context, 400, "The request's path or query is malformed"));
        router.errorHandler(
                404, context -> text(context, 404, "Not found. Try /, /metrics, /api/v1/runtimes or /api/v1/report"));
        router.errorHandler(500, context -> {
            LOG.error("Cannot answer {}", context.request().path(), context.failure());
            text(context, 500, "Internal error; see the exporter's log");
        });
    }

    Router router() {
        return router;
    }

    private Route get(String path) {
        return router.route(path).method(HttpMethod.GET).method(HttpMethod.HEAD);
    }

    private static void defaultHeaders(RoutingContext context) {
        context.response()
                .putHeader("Cache-Control", "no-store")
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader(
                        "Content-Security-Policy",
                        "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; connect-src 'self'; img-src data:; form-action 'self'");
        context.next();
    }

    private void ready(RoutingContext context) {
        boolean ready = views.get().report().ready();
        text(context, ready ? 200 : 503, ready ? "Ready" : "Not ready");
    }

    private void metrics(RoutingContext context) {
        String type = Exposition.contentType(context.request().getHeader(HttpHeaders.ACCEPT));
        responder.send(
                context,
                Lane.SCRAPES,
                "metrics",
                type,
                () -> exposition.write(views.get().report(), type).getBytes(UTF_8));
    }

    /** It is cheap and the same for everyone, so it goes with the scrapes, and no flood turns a placement service away. */
    private void runtimes(RoutingContext context) {
        api(context, Lane.SCRAPES, "runtimes", Views::runtimes);
    }

    private void report(RoutingContext context) {
        Query query = new Query(context, Query.filtersAnd("limit"));
        Filter filter = query.filter();
        int limit = query.number("limit", 0).orElse(Integer.MAX_VALUE);
        api(context, Lane.REPORTS, List.of(filter, limit), latest -> latest.of(filter, maxSeries, limit));
    }

    private void api(RoutingContext context, Lane lane, Object what, Function<Views, Object> view) {
        if (!views.get().report().ready()) {
            error(context, 503, "the cluster has not been listed yet");
        } else if (responder.isBusy(lane)) {
            busy(context);
        } else {
            responder.send(context, lane, what, JSON, () -> Json.write(view.apply(views.get())));
        }
    }

    private void page(RoutingContext context) {
        Query query = new Query(context, Query.filtersAnd(StatusPage.PAGE));
        Filter filter = query.filter();
        int page = query.number(StatusPage.PAGE, 1).orElse(1);
        if (responder.isBusy(Lane.REPORTS)) {
            busy(context);
            return;
        }
        responder.send(
                context,
                Lane.REPORTS,
                List.of(filter, page),
                "text/html; charset=utf-8",
                () -> StatusPage.render(views.get(), filter, page, Build.VERSION)
                        .getBytes(UTF_8));
    }

    private static void busy(RoutingContext context) {
        context.response().putHeader(HttpHeaders.RETRY_AFTER, "1");
        error(context, 503, "too many requests at once");
    }

    private static void badInput(RoutingContext context) {
        if (context.failure() instanceof BadInputException bad) {
            error(context, 400, Text.printable(String.valueOf(bad.getMessage())));
        } else {
            context.next();
        }
    }

    private static void text(RoutingContext context, int status, String line) {
        context.response()
                .setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, TEXT)
                .end(line + "\n");
    }

    private static void error(RoutingContext context, int status, String message) {
        if (!context.normalizedPath().startsWith("/api/")) {
            text(context, status, message);
            return;
        }
        context.response()
                .setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, JSON)
                .end(Buffer.buffer(Json.write(new Json.Failure(message))));
    }
}
