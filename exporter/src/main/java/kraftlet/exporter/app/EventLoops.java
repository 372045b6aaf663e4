package kraftlet.exporter.app;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The application's one Vertx. */
public final class EventLoops implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EventLoops.class);

    private final Vertx vertx = Vertx.vertx(new VertxOptions()
                    // One loop reads the cluster and one serves, so that a long list never delays a probe.
                    .setEventLoopPoolSize(2)
                    .setWorkerPoolSize(2)
                    .setInternalBlockingPoolSize(1)
                    .setUseDaemonThread(true)
                    // Under a CPU limit the first TLS handshake alone can take the default two seconds.
                    .setMaxEventLoopExecuteTime(Duration.ofSeconds(15).toNanos())
                    .setBlockedThreadCheckInterval(Duration.ofSeconds(15).toMillis())
                    // The root file system is read-only.
                    .setFileSystemOptions(
                            new FileSystemOptions().setFileCachingEnabled(false).setClassPathResolvingEnabled(false)))
            .exceptionHandler(EventLoops::unhandled);

    public Vertx vertx() {
        return vertx;
    }

    private static void unhandled(Throwable thrown) {
        if (thrown instanceof OutOfMemoryError) {
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), thrown);
        }
        LOG.error("Internal error", thrown);
    }

    @Override
    public void close() {
        try {
            vertx.close().await(2, TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            LOG.debug("Some connections did not close in time");
        }
    }
}
