package kraftlet.exporter.web;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.SocketAddress;
import io.vertx.ext.web.Router;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import kraftlet.exporter.metrics.Catalogue;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.render.Views;
import kraftlet.exporter.web.security.WebSecurity;

/** The HTTP server, with its limits on what a client may send. As a verticle it has an event loop apart from the source's. */
public final class WebServer extends VerticleBase {
    private static final int LONGEST_LINE = 8 << 10;
    private static final int LARGEST_HEADERS = 32 << 10;
    private static final int IDLE_SECONDS = 90;

    private record Listener(InetSocketAddress address, WebSecurity security) {}

    private final List<Listener> listeners = new ArrayList<>();
    private final Catalogue catalogue;
    private final Supplier<Views> views;
    private final BiFunction<byte[], String, Manifest> manifests;
    private volatile List<Integer> ports = List.of();

    /**
     * @param views is asked on the event loop, and must return at once
     * @param manifests reads a posted manifest in a namespace, off the event loop, or throws {@link BadInputException}
     */
    public WebServer(
            Supplier<Views> views,
            InetSocketAddress address,
            WebSecurity security,
            Catalogue catalogue,
            BiFunction<byte[], String, Manifest> manifests) {
        this.manifests = manifests;
        listeners.add(new Listener(address, security));
        this.catalogue = catalogue;
        this.views = views;
    }

    /** Serves the same routes on a second address too, to anyone. Call it before the start. */
    public void alsoOpenAt(InetSocketAddress address) {
        listeners.add(new Listener(address, WebSecurity.none()));
    }

    @Override
    public Future<?> start() {
        Routes routes = new Routes(vertx, catalogue, views, manifests);
        List<Future<Integer>> started =
                listeners.stream().map(listener -> listen(listener, routes)).toList();
        return Future.all(started)
                .onSuccess(all -> ports = started.stream().map(Future::result).toList());
    }

    private Future<Integer> listen(Listener listener, Routes routes) {
        WebSecurity security = listener.security;
        // Counted apart, so that a flood on one address ends no connection to the other.
        Connections connections = new Connections();
        HttpServerOptions options = new HttpServerOptions()
                .setHttp2ClearTextEnabled(false)
                .setMaxInitialLineLength(LONGEST_LINE)
                .setMaxHeaderSize(LARGEST_HEADERS)
                .setIdleTimeout(IDLE_SECONDS);
        security.configure(options);
        Router router = routes.router(security);
        HttpServer server = vertx.createHttpServer(options)
                .connectionHandler(connections::opened)
                .exceptionHandler(unused -> {})
                .invalidRequestHandler(WebServer::refuseInvalid)
                .requestHandler(request -> admit(request, router, connections));
        InetSocketAddress address = listener.address;
        return server.listen(SocketAddress.inetSocketAddress(address))
                .onSuccess(listening -> security.reloadCertificates(vertx, listening))
                .map(HttpServer::actualPort)
                .recover(e -> Future.failedFuture(new BadInputException(
                        "cannot listen on " + address.getHostString() + ":" + address.getPort() + ": " + e.getMessage(),
                        e)));
    }

    /** Vert.x closes such a connection, and a client that is not told so would send its next request into it. */
    private static void refuseInvalid(HttpServerRequest request) {
        request.response().putHeader(HttpHeaders.CONNECTION, "close");
        HttpServerRequest.DEFAULT_INVALID_REQUEST_HANDLER.handle(request);
    }

    private void admit(HttpServerRequest request, Router router, Connections connections) {
        connections.used(request.connection());
        if (request.response().writeQueueFull()) {
            // It sends requests without reading the answers, which would pile up here.
            Connections.drop(request.connection());
        } else if (hasLargeBody(request)
                && !(request.method().equals(HttpMethod.POST) && Api.FIT.equals(request.path()))) {
            Replies.refuseBody(request, vertx, 413, "Only POST " + Api.FIT + " takes a request body");
        } else {
            router.handle(request);
        }
    }

    private static boolean hasLargeBody(HttpServerRequest request) {
        String length = requireNonNullElse(request.getHeader(HttpHeaders.CONTENT_LENGTH), "0");
        return !length.matches("[0-9]{1,4}") || request.headers().contains(HttpHeaders.TRANSFER_ENCODING);
    }

    /** The port that it listens on, once started. */
    public int port() {
        return ports.get(0);
    }

    /** Likewise for the last address that was added. */
    public int lastPort() {
        return ports.get(ports.size() - 1);
    }
}
