package kraftlet.exporter.faults;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.NetSocket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import kraftlet.exporter.testkit.ControlPlane;
import kraftlet.exporter.testkit.Loopback;

/** The network between the exporter and a real API server: it carries bytes, or stops, and closes nothing. */
final class Wire implements AutoCloseable {
    private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    private final List<NetSocket> sockets = new CopyOnWriteArrayList<>();
    private final NetServer server;
    private boolean partitioned;

    Wire(ControlPlane plane) {
        NetClient client = vertx.createNetClient();
        server = vertx.createNetServer()
                .connectHandler(near -> {
                    near.exceptionHandler(ignored -> {}).pause();
                    client.connect(plane.port(), Loopback.HOST)
                            .onSuccess(far -> join(near, far))
                            .onFailure(e -> near.close());
                })
                .listen(0, Loopback.HOST)
                .await();
    }

    String url() {
        return "https://" + Loopback.HOST + ":" + server.actualPort();
    }

    /** As when a NAT gateway forgets its table: open connections carry nothing, and new ones work. */
    synchronized void silenceOpenConnections() {
        sockets.forEach(NetSocket::pause);
    }

    /** No connection carries anything, old or new. */
    synchronized void partition() {
        partitioned = true;
        silenceOpenConnections();
    }

    /** What was held up arrives, as TCP would send it again. */
    synchronized void heal() {
        partitioned = false;
        sockets.forEach(NetSocket::resume);
    }

    private synchronized void join(NetSocket near, NetSocket far) {
        carry(near, far);
        carry(far, near);
    }

    private void carry(NetSocket from, NetSocket to) {
        sockets.add(from);
        // The end of a stream waits behind a pause like its data, so a close does not cross a silent wire either.
        from.exceptionHandler(ignored -> {}).handler(to::write).endHandler(ignored -> to.close());
        if (partitioned) {
            from.pause();
        } else {
            from.resume();
        }
    }

    @Override
    public void close() {
        vertx.close().await();
    }
}
