package kraftlet.exporter.metrics.otlp;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceRequest;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.metrics.v1.HistogramDataPoint;
import io.opentelemetry.proto.metrics.v1.Metric;
import io.opentelemetry.proto.metrics.v1.NumberDataPoint;
import io.opentelemetry.proto.metrics.v1.ResourceMetrics;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Sample;
import kraftlet.exporter.testkit.Wait;

/** An OTLP receiver on loopback that decodes what it gets with the protocol's own classes. */
public final class Receiver implements AutoCloseable {
    /** A status that stands for taking the request and never answering. */
    static final int HANG = 0;

    public record Push(String path, Headers headers, ResourceMetrics body) {
        public Map<String, String> resource() {
            return strings(body.getResource().getAttributesList());
        }

        List<Metric> metrics() {
            return body.getScopeMetricsList().stream()
                    .flatMap(scope -> scope.getMetricsList().stream())
                    .toList();
        }

        public List<Sample> samples() {
            List<Sample> samples = new ArrayList<>();
            for (Metric metric : metrics()) {
                points(metric)
                        .forEach(point -> samples.add(
                                new Sample(metric.getName(), strings(point.getAttributesList()), point.getAsDouble())));
                metric.getHistogram()
                        .getDataPointsList()
                        .forEach(point -> addHistogram(metric.getName(), point, samples));
            }
            return samples;
        }

        /** As Prometheus stores one. */
        private static void addHistogram(String name, HistogramDataPoint point, List<Sample> samples) {
            Map<String, String> labels = strings(point.getAttributesList());
            samples.add(new Sample(name + "_count", labels, (double) point.getCount()));
            samples.add(new Sample(name + "_sum", labels, point.getSum()));
            double count = 0;
            for (int i = 0; i < point.getBucketCountsCount(); i++) {
                count += (double) point.getBucketCounts(i);
                Map<String, String> bucket = new HashMap<>(labels);
                bucket.put(
                        "le",
                        i < point.getExplicitBoundsCount() ? Double.toString(point.getExplicitBounds(i)) : "+Inf");
                samples.add(new Sample(name + "_bucket", bucket, count));
            }
        }

        static List<NumberDataPoint> points(Metric metric) {
            return metric.hasSum()
                    ? metric.getSum().getDataPointsList()
                    : metric.getGauge().getDataPointsList();
        }

        private static Map<String, String> strings(List<KeyValue> attributes) {
            return attributes.stream()
                    .collect(Collectors.toMap(
                            KeyValue::getKey, pair -> pair.getValue().getStringValue()));
        }
    }

    private final HttpServer server;
    private final AtomicInteger requests = new AtomicInteger();
    private volatile int status = 200;
    private volatile Push accepted;

    public Receiver() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::receive);
        server.start();
    }

    public String url() {
        return "http://" + Loopback.HOST + ":" + server.getAddress().getPort();
    }

    void answerWith(int newStatus) {
        status = newStatus;
    }

    int requests() {
        return requests.get();
    }

    public Push awaitPush() {
        return awaitPush(push -> true);
    }

    Push awaitPush(Predicate<Push> condition) {
        return Wait.patiently().until(() -> accepted, push -> push != null && condition.test(push));
    }

    private void receive(HttpExchange exchange) throws IOException {
        int answer = status;
        requests.incrementAndGet();
        Headers headers = exchange.getRequestHeaders();
        InputStream body = "gzip".equals(headers.getFirst("Content-Encoding"))
                ? new GZIPInputStream(exchange.getRequestBody())
                : exchange.getRequestBody();
        ResourceMetrics metrics = ExportMetricsServiceRequest.parseFrom(body).getResourceMetrics(0);
        if (answer == 200) {
            accepted = new Push(exchange.getRequestURI().getPath(), headers, metrics);
        }
        if (answer != HANG) {
            exchange.sendResponseHeaders(answer, -1);
            exchange.close();
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
