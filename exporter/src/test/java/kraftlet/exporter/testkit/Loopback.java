package kraftlet.exporter.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Hands out loopback ports that stay free while a program starts, or is down for a while. */
public final class Loopback {
    public static final String HOST = "127.0.0.1";

    // Below the range from which the kernel picks the ports of outgoing connections.
    private static final int FIRST_PORT = 12_000;
    private static final int LAST_PORT = 32_000;

    // Test JVMs run side by side, also in other checkouts, so each locks one byte of a file for each port it has.
    private static final Path LOCK_FILE =
            Path.of(System.getProperty("java.io.tmpdir"), "kraftlet-exporter-ports-" + System.getProperty("user.name"));
    private static final Map<Integer, FileLock> TAKEN = new HashMap<>();
    private static FileChannel locks;

    private Loopback() {}

    public static synchronized int freePort() {
        try {
            if (locks == null) {
                locks = FileChannel.open(LOCK_FILE, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            }
            for (int attempt = 0; attempt < 1_000; attempt++) {
                int port = ThreadLocalRandom.current().nextInt(FIRST_PORT, LAST_PORT);
                FileLock lock = TAKEN.containsKey(port) ? null : locks.tryLock(port, 1, false);
                if (lock != null) {
                    TAKEN.put(port, lock);
                    if (canBind(port)) {
                        return port;
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        throw new IllegalStateException("found no free port on " + HOST);
    }

    /** A free {@code 127.0.0.1:port}. */
    public static String freeAddress() {
        return HOST + ":" + freePort();
    }

    private static boolean canBind(int port) throws IOException {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return true;
        } catch (BindException e) {
            return false;
        }
    }
}
