package kraftlet.exporter.web;

import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.impl.ConnectionBase;
import java.util.LinkedHashSet;
import java.util.Set;

/** Keeps the number of open connections bounded. The one that has been idle longest gives way, so a probe always gets in. */
final class Connections {
    private static final int MOST = 512;

    private final Set<HttpConnection> open = new LinkedHashSet<>();

    void opened(HttpConnection connection) {
        open.add(connection);
        connection.closeHandler(unused -> open.remove(connection));
        // Scrapers that time out reset their connections; that is their news, not ours.
        connection.exceptionHandler(unused -> {});
        if (open.size() > MOST) {
            HttpConnection idlest = open.iterator().next();
            open.remove(idlest);
            drop(idlest);
        }
    }

    void used(HttpConnection connection) {
        if (open.remove(connection)) {
            open.add(connection);
        }
    }

    /** Vert.x's own close waits until all is written, which for a client that does not read is never. */
    static void drop(HttpConnection connection) {
        if (connection instanceof ConnectionBase base) {
            var unused = base.channelHandlerContext().pipeline().firstContext().close();
        } else {
            connection.close();
        }
    }
}
