package kraftlet.exporter.faults;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Wait;

/** Stands before a real API server, and does to each request what a test says. */
final class FaultProxy implements AutoCloseable {
    private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final HttpServer plain;
    private final HttpServer secure;
    private volatile Consumer<Call> treatment = Call::forward;

    FaultProxy(ControlPlane plane) {
        String certificate = plane.identity().certificate().toString();
        HttpClient upstream = vertx.createHttpClient(
                new HttpClientOptions()
                        .setDefaultHost(Loopback.HOST)
                        .setDefaultPort(plane.port())
                        .setSsl(true)
                        .setTrustOptions(new PemTrustOptions().addCertPath(certificate)),
                new PoolOptions().setHttp1MaxSize(100));
        PemKeyCertOptions identity = new PemKeyCertOptions()
                .setCertPath(certificate)
                .setKeyPath(plane.identity().key().toString());
        plain = listen(new HttpServerOptions(), upstream);
        secure = listen(new HttpServerOptions().setSsl(true).setKeyCertOptions(identity), upstream);
    }

    private HttpServer listen(HttpServerOptions options, HttpClient upstream) {
        return vertx.createHttpServer(options)
                .requestHandler(request -> receive(new Call(request, upstream)))
                .listen(0, Loopback.HOST)
                .await();
    }

    private synchronized void receive(Call call) {
        calls.add(call);
        treatment.accept(call);
    }

    int securePort() {
        return secure.actualPort();
    }

    /** Without TLS: the handshakes of many exporters that all retry would starve a small machine. */
    String url() {
        return "http://" + Loopback.HOST + ":" + plain.actualPort();
    }

    /** Treats these requests so from now on, and forwards the rest. Open watches end, so that they come again. */
    synchronized void inject(Predicate<Call> which, Consumer<Call> how) {
        treatment = call -> {
            if (which.test(call)) {
                how.accept(call);
            } else {
                call.forward();
            }
        };
        endWatches(which);
    }

    /** Forwards every request from now on. */
    void heal() {
        treatment = Call::forward;
    }

    void endWatches(Predicate<Call> which) {
        calls(which).forEach(Call::endIfWatching);
    }

    List<Call> calls(Predicate<Call> which) {
        return calls.stream().filter(which).toList();
    }

    /** Waits until there have been this many such requests, and returns all there are. */
    List<Call> await(int count, Predicate<Call> which) {
        return Wait.patiently().until(() -> calls(which), seen -> seen.size() >= count);
    }

    @Override
    public void close() {
        vertx.close().await();
    }
}
