package kraftlet.exporter.app.query;

import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiConsumer;
import kraftlet.exporter.app.Application;
import kraftlet.exporter.app.EventLoops;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.history.HistoryRecorder;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.questions.Questions;
import kraftlet.exporter.render.Provenance;
import kraftlet.exporter.render.Views;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.source.ApiSource;
import kraftlet.exporter.source.ClusterConfig;
import kraftlet.exporter.source.Source;
import org.jspecify.annotations.Nullable;

/** Opens the clusters of one command, from any thread. They share a Vertx, which is started only if one needs it. */
public final class Clusters implements AutoCloseable {
    private final Diagnosis diagnosis;
    private final Duration timeout;
    private @Nullable EventLoops loops;

    public Clusters(Diagnosis diagnosis, Duration timeout) {
        this.diagnosis = diagnosis;
        this.timeout = timeout;
    }

    /** A dump or the demo, judged at the given time. */
    public Cluster offline(Provenance provenance, Source source, Instant now) {
        return diagnosed(provenance, source.snapshot(now), now, "default");
    }

    /** Lists a cluster once. {@code progress} is told its server and how many objects have been read. */
    public Cluster live(Provenance provenance, ClusterConfig config, BiConsumer<String, Long> progress) {
        Clock clock = Clock.systemUTC();
        try (ApiSource source = new ApiSource(vertx(), config, Application.USER_AGENT, clock)) {
            Snapshot snapshot =
                    SingleList.await(source, clock, timeout, read -> progress.accept(source.server(), read));
            return diagnosed(provenance, snapshot, clock.instant(), config.namespace());
        }
    }

    /** A running exporter. Nothing is sent until it is asked something. */
    public Cluster remote(ExporterAddress address, ExporterCredentials credentials) {
        return new RemoteCluster(new ExporterClient(vertx(), address, credentials, timeout));
    }

    private Cluster diagnosed(Provenance provenance, Snapshot snapshot, Instant now, String namespace) {
        Report report = diagnosis.report(snapshot, now);
        return new LocalCluster(
                new Views(
                        provenance,
                        report,
                        new Questions(diagnosis.runtimes(), snapshot),
                        new HistoryRecorder(diagnosis.runtimes())
                                .record(report, snapshot)
                                .history()),
                namespace,
                provenance.origin() == Provenance.Origin.FILE
                        && snapshot.inventory().pods().isEmpty());
    }

    private synchronized Vertx vertx() {
        if (loops == null) {
            loops = new EventLoops();
        }
        return loops.vertx();
    }

    @Override
    public synchronized void close() {
        if (loops != null) {
            loops.close();
        }
    }
}
