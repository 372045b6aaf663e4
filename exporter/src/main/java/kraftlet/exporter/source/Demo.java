package kraftlet.exporter.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The incident that the exporter exists for, as a dump that goes through the same reader as any other. */
public final class Demo {
    private Demo() {}

    /** The incident on its fourth day. */
    public static Dump at(Instant now) {
        Instant placed = now.truncatedTo(ChronoUnit.SECONDS).minus(Duration.ofDays(4));
        try (InputStream in = requireNonNull(Demo.class.getResourceAsStream("demo.yaml"))) {
            String dump = new String(in.readAllBytes(), UTF_8)
                    .replace("$PLACED", placed.toString())
                    .replace("$BUILT", placed.minus(Duration.ofDays(26)).toString());
            return DumpReader.read(new ByteArrayInputStream(dump.getBytes(UTF_8)), "the demo");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
