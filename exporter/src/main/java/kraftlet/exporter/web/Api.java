package kraftlet.exporter.web;

import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.questions.InstanceShape;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.Json;
import kraftlet.exporter.render.Views;
import kraftlet.exporter.web.Responder.Lane;

/** The routes under {@code /api/v1}. */
final class Api {
    static final String FIT = "/api/v1/fit";

    /** With the limit on a manifest's size, this bounds the work of one request. */
    private static final int MOST_WORKLOADS = 100;

    private final Supplier<Views> views;
    private final Function<byte[], Manifest> manifests;
    private final Responder responder;
    private final Uploads uploads;
    private final int maxSeries;

    Api(
            Supplier<Views> views,
            Function<byte[], Manifest> manifests,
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
        Query query = new Query(context, List.of("runtime", "size", "cpu", "memory", "replicas"));
        InstanceShape shape =
                new InstanceShape(query.text("runtime"), query.text("size"), query.text("cpu"), query.text("memory"));
        int replicas = query.number("replicas", 1).orElse(1);
        answer(context, Lane.QUESTIONS, List.of(shape, replicas), latest -> latest.fit(shape, replicas));
    }

    void fitManifest(RoutingContext context) {
        OptionalInt given = new Query(context, List.of("replicas")).number("replicas", 1);
        Integer replicas = given.isPresent() ? given.getAsInt() : null;
        uploads.receive(
                context, body -> answer(context, Lane.MANIFESTS, body, latest -> latest.fit(read(body), replicas)));
    }

    private Manifest read(byte[] body) {
        Manifest manifest = manifests.apply(body);
        if (manifest.workloads().size() > MOST_WORKLOADS) {
            throw new BadInputException("the manifest has "
                    + manifest.workloads().size() + " workloads; send at most " + MOST_WORKLOADS + " at a time");
        }
        return manifest;
    }

    void drainCheck(RoutingContext context) {
        List<String> nodes = new Query(context, List.of("node")).all("node");
        answer(context, Lane.QUESTIONS, nodes, latest -> latest.drainCheck(nodes));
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
