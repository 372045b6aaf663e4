package kraftlet.exporter.web;

import io.vertx.core.Vertx;
import java.io.ByteArrayInputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.function.Supplier;
import kraftlet.exporter.fixtures.Shown;
import kraftlet.exporter.metrics.Catalogue;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.render.Provenance;
import kraftlet.exporter.render.Views;
import kraftlet.exporter.source.dump.ManifestReader;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.web.security.WebSecurity;

/** A server in this process, whose cluster a test can replace. */
final class Served {
    static final String CLUSTER = "us-west-1-alice";

    private final Vertx vertx;
    private final WebSecurity security;
    private final Catalogue catalogue;
    private volatile Supplier<Views> views;
    private String deployment;
    private final int port = Loopback.freePort();

    Served(Vertx vertx, int maxSeries, Snapshot cluster) {
        this(vertx, maxSeries, cluster, WebSecurity.none());
    }

    Served(Vertx vertx, int maxSeries, Snapshot cluster, WebSecurity security) {
        this.vertx = vertx;
        this.security = security;
        catalogue = new Catalogue(maxSeries);
        show(cluster);
        start();
    }

    static Views views(Snapshot cluster, Provenance.Origin origin) {
        return Shown.views(new Provenance(CLUSTER, origin), cluster);
    }

    void show(Snapshot cluster) {
        Views fixed = views(cluster, Provenance.Origin.LIVE);
        show(() -> fixed);
    }

    void show(Supplier<Views> next) {
        views = next;
    }

    /** After a stop, on the same port. */
    void start() {
        WebServer server = new WebServer(
                () -> views.get(),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), port),
                security,
                catalogue,
                (body, namespace) -> ManifestReader.read(new ByteArrayInputStream(body), "the manifest", namespace));
        deployment = vertx.deployVerticle(server).await();
    }

    void stop() {
        vertx.undeploy(deployment).await();
    }

    String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }
}
