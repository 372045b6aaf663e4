package kraftlet.exporter.source.kubeconfig;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetSocket;
import io.vertx.core.net.PemKeyCertOptions;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Loopback;

/** Proxies of each kind. Whatever address they are asked for, they connect to one control plane. */
final class Gateway {
    private final NetClient client;
    private final int target;
    private final List<String> asked = new CopyOnWriteArrayList<>();
    final String http;
    final String https;
    final String socks;

    Gateway(Vertx vertx, ControlPlane plane) {
        target = plane.port();
        client = vertx.createNetClient();
        http = Loopback.HOST + ":"
                + vertx.createHttpServer()
                        .requestHandler(this::tunnel)
                        .listen(0, Loopback.HOST)
                        .await()
                        .actualPort();
        PemKeyCertOptions identity = new PemKeyCertOptions()
                .setCertPath(plane.identity().certificate().toString())
                .setKeyPath(plane.identity().key().toString());
        https = Loopback.HOST + ":"
                + vertx.createHttpServer(new HttpServerOptions().setSsl(true).setKeyCertOptions(identity))
                        .requestHandler(this::tunnel)
                        .listen(0, Loopback.HOST)
                        .await()
                        .actualPort();
        socks = Loopback.HOST + ":"
                + vertx.createNetServer()
                        .connectHandler(this::negotiate)
                        .listen(0, Loopback.HOST)
                        .await()
                        .actualPort();
    }

    /** The address and the Proxy-Authorization of each CONNECT. */
    List<String> asked() {
        return asked;
    }

    private void tunnel(HttpServerRequest request) {
        asked.add(request.uri() + " " + request.getHeader("Proxy-Authorization"));
        connect().onSuccess(far -> request.toNetSocket().onSuccess(near -> join(near, far)));
    }

    private void negotiate(NetSocket near) {
        near.handler(greeting -> {
            near.handler(request -> connect().onSuccess(far -> {
                join(near, far);
                near.write(Buffer.buffer(new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0}));
            }));
            near.write(Buffer.buffer(new byte[] {5, 0}));
        });
    }

    private Future<NetSocket> connect() {
        return client.connect(target, Loopback.HOST);
    }

    private static void join(NetSocket near, NetSocket far) {
        near.exceptionHandler(ignored -> {}).pipeTo(far);
        far.exceptionHandler(ignored -> {}).pipeTo(near);
    }
}
