package kraftlet.exporter.metrics.otlp;

import static io.opentelemetry.proto.metrics.v1.AggregationTemporality.AGGREGATION_TEMPORALITY_CUMULATIVE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.opentelemetry.proto.metrics.v1.NumberDataPoint;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.metrics.Catalogue;
import kraftlet.exporter.metrics.Exposition;
import kraftlet.exporter.metrics.otlp.Receiver.Push;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Coverage;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.report.Census;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.report.RuntimeStatus;
import kraftlet.exporter.report.Starts;
import kraftlet.exporter.source.DumpReader;
import kraftlet.exporter.testkit.Sample;
import kraftlet.exporter.testkit.Scrape;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OtlpPushTest {
    private static final Catalogue CATALOGUE = new Catalogue(5000);
    private static final Report SMALL = report("small", 3);
    private static final String OFTEN = "OTEL_METRIC_EXPORT_INTERVAL=200";

    private final Receiver receiver = new Receiver();
    private volatile Report report = SMALL;

    @AfterEach
    void close() {
        receiver.close();
    }

    @Test
    void aPushHasTheSeriesOfAScrapeAtTheCapAndAfterEveryFindingIsReplaced() {
        try (OtlpPush push = start(OFTEN)) {
            Flood.assertSameSeries(receiver.awaitPush(), scrape(), 3);

            for (String namespace : new String[] {"first", "second"}) {
                report = report(namespace, 5001);
                Flood.assertSameSeries(awaitFindingsIn(namespace), scrape(), 5000);
            }

            report = report("none", 0);
            Flood.assertSameSeries(
                    receiver.awaitPush(got ->
                            got.samples().stream().noneMatch(s -> s.name().equals(Flood.FINDING))),
                    scrape(),
                    0);
        }
    }

    @Test
    void aHistogramIsPushedWithTheBucketsOfAScrape() {
        Starts starts = Starts.NONE
                .plus(Duration.ofSeconds(2))
                .plus(Duration.ofSeconds(3))
                .plus(Duration.ofDays(4))
                .plus(Starts.Result.LATE);
        RuntimeStatus runtime = new RuntimeStatus(
                "unikraft",
                List.of(),
                Resources.NONE,
                Resources.NONE,
                Map.of(),
                Resources.NONE,
                false,
                List.of(),
                null,
                starts,
                false);
        report = new Report(
                SMALL.time(),
                SMALL.sources(),
                Coverage.WHOLE,
                Map.of(),
                true,
                new Census(List.of(runtime), SMALL.cores(), Map.of(), List.of()),
                List.of(),
                List.of(),
                Instant.MAX,
                List.of(),
                Report.Backlog.NONE);
        String name = "kraftlet_instance_start_duration_seconds";

        Push got = firstPush("OTEL_EXPORTER_OTLP_METRICS_TEMPORALITY_PREFERENCE=delta");

        Scrape scrape = scrape();
        Flood.assertSameSeries(got, scrape, 0);
        assertThat(List.of("1.0", "2.0", "5.0", "86400.0", "+Inf"))
                .extracting(bound -> scrape.value(name + "_bucket", "le", bound))
                .containsExactly(0.0, 1.0, 2.0, 2.0, 3.0);
        assertThat(scrape.value(name + "_sum")).isEqualTo(345_605);
        assertThat(scrape.series("kraftlet_instance_starts_total"))
                .extracting(Sample::value)
                .containsExactly(0.0, 1.0, 0.0, 0.0);
        assertThat(got.metrics())
                .filteredOn(metric -> metric.getName().equals(name))
                .extracting(metric -> metric.getHistogram().getAggregationTemporality())
                .containsExactly(AGGREGATION_TEMPORALITY_CUMULATIVE);
    }

    @Test
    void nothingInAPushLeadsAReceiverToRenameAMetric() {
        Push got = firstPush("OTEL_EXPORTER_OTLP_METRICS_TEMPORALITY_PREFERENCE=delta");

        assertThat(got.metrics()).anyMatch(metric -> metric.hasSum()).allSatisfy(metric -> {
            assertThat(metric.getUnit()).isEmpty();
            assertThat(metric.hasSum()).isEqualTo(metric.getName().endsWith("_total"));
            if (metric.hasSum()) {
                assertThat(metric.getSum().getIsMonotonic()).isTrue();
                assertThat(metric.getSum().getAggregationTemporality()).isEqualTo(AGGREGATION_TEMPORALITY_CUMULATIVE);
            }
        });
    }

    @Test
    void allPointsOfAPushHaveThePresentTimeThoughTheReportIsOfAnother() {
        long before = System.currentTimeMillis();

        var times = firstPush().metrics().stream()
                .flatMap(metric -> Push.points(metric).stream())
                .map(NumberDataPoint::getTimeUnixNano)
                .distinct()
                .toList();

        assertThat(times).hasSize(1);
        assertThat(times.get(0) / 1_000_000).isBetween(before, System.currentTimeMillis());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cluster=a%20b,region=west",
                "k8s.cluster.name=a%20b,cloud.region=west",
                "k8s.cluster.name=other,cluster=a%20b,cloud.region=west"
            })
    void clusterAndRegionAreOnEveryPoint(String attributes) {
        assertThat(firstPush("OTEL_RESOURCE_ATTRIBUTES=" + attributes + ",tier=edge")
                        .samples())
                .isNotEmpty()
                .allMatch(sample -> sample.has("cluster", "a b", "region", "west", "tier", ""));
    }

    @Test
    void theServiceNamesItselfUnlessItIsNamed() {
        assertThat(firstPush().resource())
                .containsEntry("service.name", "kraftlet-exporter")
                .containsKey("service.instance.id");
        assertThat(firstPush("OTEL_SERVICE_NAME=mine", "OTEL_RESOURCE_ATTRIBUTES=service.instance.id=pod-0")
                        .resource())
                .containsEntry("service.name", "mine")
                .containsEntry("service.instance.id", "pod-0");
    }

    @Test
    void theStandardVariablesShapeTheRequest() {
        Push plain = firstPush();
        Push shaped = firstPush(
                "OTEL_EXPORTER_OTLP_METRICS_ENDPOINT={url}/own/path",
                "OTEL_EXPORTER_OTLP_PROTOCOL=grpc",
                "OTEL_EXPORTER_OTLP_METRICS_PROTOCOL=http/protobuf",
                "OTEL_EXPORTER_OTLP_HEADERS=Authorization=Basic%20YTpi==",
                "OTEL_EXPORTER_OTLP_COMPRESSION=gzip",
                "OTEL_TRACES_EXPORTER=zipkin",
                "OTEL_PROPAGATORS=b3");

        assertThat(plain.path()).isEqualTo("/v1/metrics");
        assertThat(plain.headers().getFirst("Content-Type")).isEqualTo("application/x-protobuf");
        assertThat(shaped.path()).isEqualTo("/own/path");
        assertThat(shaped.headers().getFirst("Authorization")).isEqualTo("Basic YTpi==");
        assertThat(shaped.headers().getFirst("Content-Encoding")).isEqualTo("gzip");
    }

    @Test
    void pushesGoOnAfterARefusalATimeoutAndAFailedReport() {
        AtomicInteger asked = new AtomicInteger();
        Supplier<Report> failsOnce =
                () -> asked.getAndIncrement() == 0 ? Optional.<Report>empty().orElseThrow() : SMALL;
        receiver.answerWith(401);
        Map<String, String> environment = environment(receiver, OFTEN, "OTEL_EXPORTER_OTLP_TIMEOUT=1000");

        try (OtlpPush push = OtlpPush.start(environment, CATALOGUE, failsOnce).orElseThrow()) {
            Wait.patiently().until(() -> receiver.requests() > 0);
            receiver.answerWith(Receiver.HANG);
            int refused = receiver.requests();
            Wait.patiently().until(() -> receiver.requests() > refused + 1);
            receiver.answerWith(200);

            Flood.assertSameSeries(receiver.awaitPush(), scrape(), 3);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"OTEL_EXPORTER_OTLP_ENDPOINT= ", "OTEL_SDK_DISABLED=TRUE", "OTEL_METRICS_EXPORTER=none"})
    void itIsOffWithNoEndpointOrWhenSwitchedOff(String variable) {
        assertThat(OtlpPush.start(environment(receiver, variable), CATALOGUE, () -> report))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OTEL_EXPORTER_OTLP_ENDPOINT=127.0.0.1:4318               | OTEL_EXPORTER_OTLP_ENDPOINT must be an http
            OTEL_EXPORTER_OTLP_ENDPOINT=http://                      | OTEL_EXPORTER_OTLP_ENDPOINT must be an http
            OTEL_EXPORTER_OTLP_ENDPOINT=http://127.0.0.1:99999       | OTEL_EXPORTER_OTLP_ENDPOINT must be an http
            OTEL_EXPORTER_OTLP_METRICS_ENDPOINT={url}/?key=hunter2   | OTEL_EXPORTER_OTLP_METRICS_ENDPOINT must be an http
            OTEL_EXPORTER_OTLP_ENDPOINT=http://a:hunter2@127.0.0.1:0 | cannot hold credentials
            OTEL_EXPORTER_OTLP_PROTOCOL=grpc                         | OTEL_EXPORTER_OTLP_PROTOCOL is grpc, but only http/protobuf
            OTEL_METRICS_EXPORTER=prometheus                         | OTEL_METRICS_EXPORTER is prometheus, but only otlp
            OTEL_EXPORTER_OTLP_HEADERS=a=b,Bearer hunter2            | OTEL_EXPORTER_OTLP_HEADERS: entry 2
            OTEL_EXPORTER_OTLP_HEADERS=a=hunter2%0A1                 | OTEL_EXPORTER_OTLP_HEADERS: entry 1
            OTEL_EXPORTER_OTLP_HEADERS=Host=hunter2                  | OTEL_EXPORTER_OTLP_HEADERS: entry 1
            OTEL_METRIC_EXPORT_INTERVAL=soon                         | OTEL_METRIC_EXPORT_INTERVAL
            OTEL_METRIC_EXPORT_INTERVAL=0                            | interval must be positive
            OTEL_EXPORTER_OTLP_TIMEOUT=long                          | OTEL_EXPORTER_OTLP_TIMEOUT
            OTEL_EXPORTER_OTLP_COMPRESSION=zip                       | compression
            OTEL_EXPORTER_OTLP_CERTIFICATE=target/no-such.crt        | no-such.crt
            OTEL_EXPORTER_OTLP_CERTIFICATE=pom.xml                   | valid X.509 in PEM
            OTEL_RESOURCE_ATTRIBUTES=cluster                         | OTEL_RESOURCE_ATTRIBUTES
            """)
    void aBadVariableIsOneLineThatNamesTheCauseAndNoSecret(String variable, String cause) {
        assertThatThrownBy(() -> start(variable).close())
                .isInstanceOf(BadInputException.class)
                .hasMessageFindingMatch("(?i)" + cause)
                .hasMessageNotContainingAny("\n", "hunter2");
    }

    private OtlpPush start(String... variables) {
        return OtlpPush.start(environment(receiver, variables), CATALOGUE, () -> report)
                .orElseThrow();
    }

    /** The interval is a day, so this also shows that the first push is made at once. */
    private Push firstPush(String... variables) {
        try (Receiver own = new Receiver()) {
            Map<String, String> environment = environment(own, variables);
            environment.put("OTEL_METRIC_EXPORT_INTERVAL", "86400000");
            try (OtlpPush push =
                    OtlpPush.start(environment, CATALOGUE, () -> report).orElseThrow()) {
                return own.awaitPush();
            }
        }
    }

    private static Map<String, String> environment(Receiver target, String... variables) {
        Map<String, String> environment = new HashMap<>(Map.of("OTEL_EXPORTER_OTLP_ENDPOINT", target.url()));
        for (String variable : variables) {
            String[] parts = variable.replace("{url}", target.url()).split("=", 2);
            environment.put(parts[0], parts[1]);
        }
        return environment;
    }

    private Push awaitFindingsIn(String namespace) {
        return receiver.awaitPush(
                push -> push.samples().stream().anyMatch(sample -> sample.has("instance_namespace", namespace)));
    }

    private Scrape scrape() {
        return Scrape.parse(new Exposition(CATALOGUE).write(report, Exposition.contentType(null)));
    }

    private static Report report(String namespace, int instances) {
        var dump = new ByteArrayInputStream(Flood.dump(namespace, instances).getBytes(UTF_8));
        return Diagnosis.DEFAULT.report(DumpReader.read(dump, namespace).snapshot(Flood.NOW), Flood.NOW);
    }
}
