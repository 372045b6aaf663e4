package kraftlet.exporter.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import kraftlet.exporter.testkit.Scratch;
import kraftlet.exporter.testkit.Wait;

/** The texts under expected/. With -Dgolden.update the first answer that repeats rewrites a file, and later ones must match it. */
final class Expected {
    private static final Set<String> REWRITTEN = new HashSet<>();

    private Expected() {}

    /** Waits, since a database shows a new series only after a while. */
    static void await(String name, Supplier<String> actual) {
        Path file = Fleet.RESOURCES.resolve("expected").resolve(name);
        if (Boolean.getBoolean("golden.update") && REWRITTEN.add(name)) {
            Scratch.write(file, settled(actual));
        }
        Wait.patiently()
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> assertThat(actual.get()).as(name).isEqualTo(Scratch.read(file)));
    }

    private static String settled(Supplier<String> actual) {
        AtomicReference<String> last = new AtomicReference<>();
        return Wait.patiently()
                .pollInterval(Duration.ofSeconds(5))
                .until(actual::get, text -> text.equals(last.getAndSet(text)));
    }
}
