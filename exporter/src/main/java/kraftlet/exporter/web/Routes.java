package kraftlet.exporter.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import kraftlet.exporter.diagnosis.Finding;
import kraftlet.exporter.diagnosis.Report;
import kraftlet.exporter.diagnosis.Scope;
import kraftlet.exporter.diagnosis.Selection;
import kraftlet.exporter.metrics.Catalogue;
import kraftlet.exporter.metrics.Exposition;
import kraftlet.exporter.render.Json;
import kraftlet.exporter.render.Views;
import kraftlet.exporter.web.security.WebSecurity;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What each path answers. */
final class Routes {
    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);
    private static final String JSON = "application/json";
    private static final String TEXT = "text/plain; charset=utf-8";

    private final Supplier<Report> reports;
    private final int maxSeries;
    private final Exposition exposition;
    private final Responder responder;
    private final Router router;

    Routes(Vertx vertx, WebSecurity security, Catalogue catalogue, Supplier<Report> reports) {
        this.reports = reports;
        this.maxSeries = catalogue.maxSeries();
        this.exposition = new Exposition(catalogue);
        this.responder = new Responder(vertx);
        this.router = Router.router(vertx);
        get("/-/healthy").handler(context -> text(context, 200, "Healthy"));
        get("/-/ready").handler(this::ready);
        router.route().handler(Routes::defaultHeaders);
        router.route().handler(security.guard(vertx));
        get("/metrics").handler(this::metrics);
        get("/api/v1/runtimes")
                .handler(context -> api(context, report -> Json.write(new Views(report, null).runtimes())));
        get("/api/v1/report").handler(this::report);
        get("/").handler(this::page);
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
                        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'");
        context.next();
    }

    private void ready(RoutingContext context) {
        boolean ready = reports.get().ready();
        text(context, ready ? 200 : 503, ready ? "Ready" : "Not ready");
    }

    private void metrics(RoutingContext context) {
        String type = Exposition.contentType(context.request().getHeader(HttpHeaders.ACCEPT));
        responder.send(
                context,
                "metrics",
                type,
                () -> exposition.write(reports.get(), type).getBytes(UTF_8));
    }

    private void report(RoutingContext context) {
        // A misspelt filter would otherwise hand one project the findings of all.
        for (String name : context.queryParams().names()) {
            if (!Set.of("project", "namespace", "limit").contains(name)
                    || context.queryParam(name).size() > 1) {
                error(
                        context,
                        400,
                        "'" + name + "' is unknown or repeated; the parameters are project, namespace and limit");
                return;
            }
        }
        String limit = parameter(context, "limit");
        if (!limit.matches("[0-9]{0,9}")) {
            error(context, 400, "limit must be a whole number from 0 to 999999999");
            return;
        }
        Predicate<Finding> scope = scope(context);
        api(
                context,
                report -> ReportJson.report(
                        report,
                        Selection.of(report, scope)
                                .sharedOut(maxSeries)
                                .first(limit.isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(limit))));
    }

    private void api(RoutingContext context, Function<Report, byte[]> json) {
        if (!reports.get().ready()) {
            error(context, 503, "the cluster has not been listed yet");
        } else if (responder.isBusy()) {
            error(context, 503, "too many requests at once");
        } else {
            responder.send(context, context.request().uri(), JSON, () -> json.apply(reports.get()));
        }
    }

    private void page(RoutingContext context) {
        if (responder.isBusy()) {
            text(context, 503, "Too many requests at once");
            return;
        }
        Predicate<Finding> scope = scope(context);
        String query = parameter(context, "q");
        responder.send(
                context,
                context.request().uri(),
                "text/html; charset=utf-8",
                () -> StatusPage.render(reports.get(), scope, query, maxSeries).getBytes(UTF_8));
    }

    private static Predicate<Finding> scope(RoutingContext context) {
        return new Scope(parameter(context, "project"), parameter(context, "namespace"), "");
    }

    private static String parameter(RoutingContext context, String name) {
        return requireNonNullElse(context.queryParams().get(name), "");
    }

    private static void text(RoutingContext context, int status, String line) {
        context.response()
                .setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, TEXT)
                .end(line + "\n");
    }

    private static void error(RoutingContext context, int status, String message) {
        context.response()
                .setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, JSON)
                .end(Buffer.buffer(Json.write(new Json.Failure(message))));
    }
}
