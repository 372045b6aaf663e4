package kraftlet.exporter.metrics.otlp;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Exporter;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;
import org.junit.jupiter.api.Test;

/** The push from the jar, where the SDK finds its parts through merged service files. */
class OtlpPushIT {
    private static final String ENDPOINT = "OTEL_EXPORTER_OTLP_ENDPOINT";

    @Test
    void twoReplicasPushWhatTheyServeUnderDifferentIds() {
        Path dump = Scratch.file("dump.json", Flood.dump("flood", 5000));
        try (Receiver first = new Receiver();
                Receiver second = new Receiver();
                Exporter flooded = Exporter.with("--from-file", dump, "--at", Flood.NOW)
                        .env(ENDPOINT, first.url())
                        .start();
                Exporter other =
                        Exporter.with("--demo").env(ENDPOINT, second.url()).start()) {
            Receiver.Push push = first.awaitPush();

            Flood.assertSameSeries(push, flooded.scrape(), 5000);
            assertThat(push.resource().get("service.instance.id"))
                    .isNotBlank()
                    .isNotEqualTo(second.awaitPush().resource().get("service.instance.id"));
        }
    }

    @Test
    void withNoMetricsEndpointNothingIsSentAndTheSdkIsNeverLoaded() {
        Path classes = Scratch.folder("classes").resolve("loaded.log");
        try (Receiver receiver = new Receiver();
                Exporter exporter = Exporter.with("--demo")
                        .env("OTEL_RESOURCE_ATTRIBUTES", "cluster=a")
                        .env("OTEL_METRICS_EXPORTER", "otlp")
                        .env("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", receiver.url())
                        .jvmFlags("-Xlog:class+load:file=" + classes)
                        .start()) {
            assertThat(exporter.scrape().series(Flood.FINDING)).isNotEmpty();
            exporter.program().terminate(Wait.PATIENCE);

            assertThat(receiver.requests()).isZero();
            assertThat(Scratch.read(classes).lines())
                    .anyMatch(line -> line.contains(OtlpPush.class.getName()))
                    .noneMatch(line -> line.contains(" io.opentelemetry."));
        }
    }

    @Test
    void aReceiverThatNeverAnswersHoldsUpNeitherAScrapeNorTheExit() {
        try (Receiver receiver = new Receiver()) {
            receiver.answerWith(Receiver.HANG);
            try (Exporter exporter = Exporter.with("--demo")
                    .env(ENDPOINT, receiver.url())
                    .env("OTEL_EXPORTER_OTLP_TIMEOUT", "3600000")
                    .env("OTEL_METRIC_EXPORT_INTERVAL", "3600000")
                    .start()) {
                Wait.patiently().until(() -> receiver.requests() > 0);

                assertThat(exporter.scrape().series(Flood.FINDING)).isNotEmpty();
                assertThat(exporter.program().terminate(Wait.PATIENCE)).isZero();
            }
        }
    }

    @Test
    void aReceiverThatIsDownIsLoggedWithoutAStackTrace() {
        String endpoint = "http://" + Loopback.freeAddress();
        try (Exporter exporter = Exporter.with("--demo")
                .env(ENDPOINT, endpoint)
                .env("OTEL_EXPORTER_OTLP_TIMEOUT", "500")
                .start()) {
            Wait.patiently().until(() -> exporter.program().log().contains("Failed to export"));

            assertThat(exporter.program().log()).contains("Exception").doesNotContain(".java:");
        }
    }

    @Test
    void aBadVariableStopsTheStartWithOneLine() {
        try (Receiver receiver = new Receiver()) {
            Command.Result result = Exporter.command("--demo", "--web.listen-address", "127.0.0.1:0")
                    .env(ENDPOINT, receiver.url())
                    .env("OTEL_METRIC_EXPORT_INTERVAL", "soon")
                    .run();

            assertThat(result.exitCode()).isEqualTo(2);
            assertThat(result.stderr()).contains("OTEL_METRIC_EXPORT_INTERVAL").hasLineCount(1);
        }
    }
}
