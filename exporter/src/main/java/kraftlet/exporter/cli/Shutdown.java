package kraftlet.exporter.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns SIGTERM and Ctrl-C into an orderly stop with exit status 0, within four seconds whatever is still open. */
final class Shutdown implements AutoCloseable {
    private final CountDownLatch requested = new CountDownLatch(1);
    private final CountDownLatch finished = new CountDownLatch(1);
    private final Thread hook = new Thread(this::onSignal, "shutdown");

    /** Called once start-up has succeeded, so that an error before that keeps its own status. */
    void arm() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    void await() throws InterruptedException {
        requested.await();
    }

    private void onSignal() {
        if (finished.getCount() == 0) {
            return;
        }
        requested.countDown();
        try {
            boolean unused = finished.await(4, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Runtime.getRuntime().halt(0);
    }

    /** Says that everything else has been closed. */
    @Override
    public void close() {
        finished.countDown();
    }
}
