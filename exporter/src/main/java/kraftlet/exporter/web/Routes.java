package kraftlet.exporter.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import kraftlet.exporter.history.HistoryQuery;
import kraftlet.exporter.metrics.Build;
import kraftlet.exporter.metrics.Catalogue;
import kraftlet.exporter.metrics.Exposition;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.render.Views;
import kraftlet.exporter.render.page.PageRequest;
import kraftlet.exporter.render.page.StatusPage;
import kraftlet.exporter.web.Responder.Lane;
import kraftlet.exporter.web.security.WebSecurity;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What each path answers. */
final class Routes {
    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);
    private static final String POLICY =
            "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; connect-src 'self'; img-src data:; form-action 'self'";

    private final Supplier<Views> views;
    private final Exposition exposition;
    private final Responder responder;
    private final Api api;
    private final Vertx vertx;

    Routes(Vertx vertx, Catalogue catalogue, Supplier<Views> views, BiFunction<byte[], String, Manifest> manifests) {
        this.views = views;
        this.exposition = new Exposition(catalogue);
        this.responder = new Responder(vertx);
        this.vertx = vertx;
        api = new Api(views, manifests, responder, new Uploads(Duration.ofSeconds(10)), catalogue.maxSeries());
    }

    /** Every listener has the same routes and the same workers, behind a guard of its own. */
    Router router(WebSecurity security) {
        Router router = Router.router(vertx);
        get(router, "/-/healthy").handler(context -> Replies.send(context, 200, "Healthy"));
        get(router, "/-/ready").handler(this::ready);
        router.route().handler(Routes::defaultHeaders);
        // They are the same in every cluster and name no tenant, and a browser has no token to show.
        get(router, "/runbooks/:name").handler(Routes::runbook);
        router.post(Api.FIT).handler(Uploads::hold);
        router.route().handler(security.guard(vertx));
        get(router, "/metrics").handler(this::metrics);
        get(router, "/api/v1/runtimes").handler(api::runtimes);
        get(router, "/api/v1/report").handler(api::report);
        get(router, Api.FIT).handler(api::fitInstance);
        router.post(Api.FIT).handler(api::fitManifest);
        get(router, "/api/v1/drain-check").handler(api::drainCheck);
        get(router, "/api/v1/history").handler(this::history);
        get(router, "/").handler(this::page);
        get(router, "/status.js").handler(Routes::script);
        router.route().failureHandler(Replies::badInput);
        router.errorHandler(400, context -> Replies.send(context, 400, "The request's path or query is malformed"));
        router.errorHandler(
                404,
                context -> Replies.send(
                        context,
                        404,
                        "Not found. Try /, /metrics, or under /api/v1: runtimes, report, history, fit or drain-check"));
        router.errorHandler(500, context -> {
            LOG.error("Cannot answer {}", context.request().path(), context.failure());
            Replies.send(context, 500, "Internal error; see the exporter's log");
        });
        return router;
    }

    private static Route get(Router router, String path) {
        return router.route(path).method(HttpMethod.GET).method(HttpMethod.HEAD);
    }

    private static void defaultHeaders(RoutingContext context) {
        context.response()
                .putHeader("Cache-Control", "no-store")
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader("Content-Security-Policy", POLICY);
        context.next();
    }

    private void ready(RoutingContext context) {
        boolean ready = views.get().report().ready();
        Replies.send(context, ready ? 200 : 503, ready ? "Ready" : "Not ready");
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

    private void history(RoutingContext context) {
        Query query = new Query(context, List.of("since", "project", "problem"));
        HistoryQuery asked = HistoryQuery.of(
                query.text("since"),
                query.all("project").isEmpty() ? null : query.text("project"),
                query.all("problem").isEmpty() ? null : query.text("problem"));
        api.answer(context, Lane.REPORTS, asked, latest -> latest.history(asked));
    }

    private void page(RoutingContext context) {
        PageRequest request = Query.forPage(context);
        if (responder.isBusy(Lane.REPORTS)) {
            Replies.busy(context);
            return;
        }
        responder.send(
                context,
                Lane.REPORTS,
                request,
                "text/html; charset=utf-8",
                () -> StatusPage.render(views.get(), request, Build.VERSION).getBytes(UTF_8));
    }

    private static void runbook(RoutingContext context) {
        Runbooks.text(context.pathParam("name"))
                .ifPresentOrElse(
                        text -> Replies.send(context, 200, text.stripTrailing()),
                        () -> Replies.send(context, 404, "No such runbook. Try /runbooks/README.md"));
    }

    private static void script(RoutingContext context) {
        context.response()
                .putHeader(HttpHeaders.CONTENT_TYPE, "text/javascript; charset=utf-8")
                .end(StatusPage.SCRIPT);
    }
}
