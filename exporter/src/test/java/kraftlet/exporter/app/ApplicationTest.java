package kraftlet.exporter.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicBoolean;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.source.Demo;
import kraftlet.exporter.source.Source;
import kraftlet.exporter.testkit.Http;
import org.junit.jupiter.api.Test;

class ApplicationTest {
    private static Application.Builder demo() {
        return Application.reading(unused -> Demo.at(Instant.now()));
    }

    @Test
    void twoRunSideBySideInOneJvm() {
        try (Application all = demo().start();
                Application capped = demo().maxSeries(0).start()) {
            assertThat(Http.get(all.url() + "/metrics").body()).contains("web-0");
            assertThat(Http.get(capped.url() + "/metrics").body())
                    .contains("runtime_missing")
                    .doesNotContain("web-0");
        }
    }

    @Test
    void aStartThatFailsClosesWhatItOpened() {
        AtomicBoolean closed = new AtomicBoolean();
        Source source = new Source() {
            @Override
            public Snapshot snapshot(Instant now) {
                return Demo.at(now).snapshot(now);
            }

            @Override
            public void close() {
                closed.set(true);
            }
        };
        try (Application first = demo().start()) {
            Application.Builder second = Application.reading(unused -> source)
                    .address(new InetSocketAddress(InetAddress.getLoopbackAddress(), first.port()));

            assertThatThrownBy(second::start).hasMessageContaining("cannot listen on");
        }
        assertThat(closed).isTrue();
    }
}
