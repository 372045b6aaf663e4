package kraftlet.tools.bench;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kraftlet.exporter.testkit.Http;
import kraftlet.exporter.testkit.Program;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;

/** A running subject, and the figures taken of it so far. */
final class Run implements AutoCloseable {
    private static final int TIMED_SCRAPES = 51;
    private static final String METRICS = "/metrics";

    private final Subject subject;
    private final long started = System.nanoTime();
    private final Program program;
    private final Map<Figure, Double> figures = new EnumMap<>(Figure.class);

    Run(Subject subject) {
        this.subject = subject;
        this.program = subject.command().start();
    }

    String name() {
        return subject.name();
    }

    Map<Figure, Double> figures() {
        return figures;
    }

    void measureStart() {
        awaitComplete();
        figures.put(Figure.START_TIME, secondsSince(started));
        figures.put(Figure.START_CPU, cpuSeconds());
    }

    void measureScrapes() {
        List<Double> seconds =
                Stream.generate(this::timeScrape).limit(TIMED_SCRAPES).toList();
        figures.put(Figure.SCRAPE_TIME, median(seconds) * 1000);
        figures.put(Figure.SCRAPE_SIZE, fetch(METRICS) / 1e3);
    }

    void awaitComplete() {
        await("shows the whole cluster, with the right causes", subject.isComplete());
    }

    void await(String what, Predicate<String> condition) {
        Wait.atMost(Duration.ofMinutes(10))
                .alias(name() + " " + what)
                .pollInterval(Duration.ofMillis(100))
                .ignoreExceptionsInstanceOf(UncheckedIOException.class)
                .until(() -> {
                    requireAlive();
                    return condition.test(Http.get(subject.url() + METRICS).body());
                });
    }

    double timeScrape() {
        return timeRequest(METRICS);
    }

    double timeRequest(String path) {
        long start = System.nanoTime();
        fetch(path);
        return secondsSince(start);
    }

    /** An older build, measured for comparison, may lack a route. */
    boolean serves(String path) {
        return Http.get(subject.url() + path).statusCode() != 404;
    }

    static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    double cpuSeconds() {
        requireAlive();
        ProcessHandle.Info info = ProcessHandle.of(program.pid()).orElseThrow().info();
        return info.totalCpuDuration().orElseThrow().toMillis() / 1e3;
    }

    double residentMegabytes() {
        return megabytes("VmRSS:");
    }

    double peakMegabytes() {
        return megabytes("VmHWM:");
    }

    static double secondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e9;
    }

    @Override
    public void close() {
        program.terminate(Wait.PATIENCE);
    }

    /** Uncompressed, and read into nothing, so that the time is the subject's and not this client's. */
    private long fetch(String path) {
        try (InputStream body = URI.create(subject.url() + path)
                .toURL()
                .openConnection(Proxy.NO_PROXY)
                .getInputStream()) {
            return body.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            requireAlive();
            throw new UncheckedIOException(e);
        }
    }

    private double megabytes(String field) {
        requireAlive();
        String line = Scratch.read(Path.of("/proc/" + program.pid() + "/status"))
                .lines()
                .filter(candidate -> candidate.startsWith(field))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6;
    }

    void requireAlive() {
        if (!program.isAlive()) {
            throw new IllegalStateException(name() + " exited:\n" + program.log());
        }
    }
}
