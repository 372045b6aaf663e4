package kraftlet.exporter.web;

import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.DrainRequest;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.questions.InstanceShape;
import kraftlet.exporter.questions.Scenario;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.FitView;
import kraftlet.exporter.render.Json;
import kraftlet.exporter.render.Views;
import kraftlet.exporter.web.Responder.Lane;

/** The routes under {@code /api/v1}. */
final class Api {
    static final String FIT = "/api/v1/fit";

    /** Each has an answer with a line for every node. */
    private static final int MOST_WORKLOADS = 100;

    private final Supplier<Views> views;
    private final BiFunction<byte[], String, Manifest> manifests;
    private final Responder responder;
    private final Uploads uploads;
    private final int maxSeries;

    /** @param manifests reads a posted body, given the namespace of the objects that name none */
    Api(
            Supplier<Views> views,
            BiFunction<byte[], String, Manifest> manifests,
            Responder responder,
            Uploads uploads,
            int maxSeries) {
        this.views = views;
        this.manifests = manifests;
        this.responder = responder;
        this.uploads = uploads;
        this.maxSeries = maxSeries;
    }

    /** It is cheap and the same for everyone, so it goes with the scrapes, and no flood turns a placement service away. */
    void runtimes(RoutingContext context) {
        answer(context, Lane.SCRAPES, "runtimes", Views::runtimes);
    }

    void report(RoutingContext context) {
        Query query = new Query(context, Query.filtersAnd("limit"));
        Filter filter = query.filter();
        int limit = query.number("limit", 0).orElse(Integer.MAX_VALUE);
        answer(context, Lane.REPORTS, List.of(filter, limit), latest -> latest.of(filter, maxSeries, limit));
    }

    void fitInstance(RoutingContext context) {
        Query query =
                new Query(context, List.of("runtime", "size", "cpu", "memory", "replicas", "addNode", "withoutNode"));
        InstanceShape shape =
                new InstanceShape(query.text("runtime"), query.text("size"), query.text("cpu"), query.text("memory"));
        Scenario scenario = scenario(query);
        answer(context, Lane.QUESTIONS, List.of(shape, scenario), latest -> FitView.of(latest, shape, scenario));
    }

    void fitManifest(RoutingContext context) {
        Query query = new Query(context, List.of("replicas", "namespace", "addNode", "withoutNode"));
        Scenario scenario = scenario(query);
        String namespace = query.text("namespace");
        AtomicBoolean ended = new AtomicBoolean();
        context.addEndHandler(unused -> ended.set(true));
        uploads.receive(
                context,
                body -> answer(context, Lane.MANIFESTS, body, latest -> {
                    if (ended.get()) {
                        throw new BadInputException("the client has gone");
                    }
                    Manifest manifest = read(body, namespace.isEmpty() ? "default" : namespace);
                    return FitView.of(
                            latest,
                            latest.questions().fit(latest.report(), manifest, scenario, ended::get),
                            manifest.notes());
                }));
    }

    private static Scenario scenario(Query query) {
        OptionalInt replicas = query.number("replicas", 1);
        return new Scenario(
                replicas.isPresent() ? replicas.getAsInt() : null,
                query.number("addNode", 0).orElse(0),
                query.all("withoutNode"));
    }

    private Manifest read(byte[] body, String namespace) {
        Manifest manifest = manifests.apply(body, namespace);
        if (manifest.size() > MOST_WORKLOADS) {
            throw new BadInputException("the manifest has " + manifest.size() + " workloads; send at most "
                    + MOST_WORKLOADS + " at a time");
        }
        return manifest;
    }

    void drainCheck(RoutingContext context) {
        Query query = new Query(context, List.of("node", "force", "deleteEmptyDirData"));
        DrainRequest drain =
                new DrainRequest(query.all("node"), flag(query, "force"), flag(query, "deleteEmptyDirData"));
        answer(context, Lane.QUESTIONS, drain, latest -> latest.drainCheck(drain));
    }

    private static boolean flag(Query query, String name) {
        if (!List.of("", "true", "false").contains(query.text(name))) {
            throw new BadInputException(name + " must be true or false");
        }
        return query.text(name).equals("true");
    }

    void answer(RoutingContext context, Lane lane, Object what, Function<Views, Object> view) {
        if (!views.get().report().ready()) {
            Replies.send(context, 503, "the cluster has not been listed yet");
        } else if (responder.isBusy(lane)) {
            Replies.busy(context);
        } else {
            responder.send(context, lane, what, Replies.JSON, () -> Json.write(view.apply(views.get())));
        }
    }
}
