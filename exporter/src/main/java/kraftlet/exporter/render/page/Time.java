package kraftlet.exporter.render.page;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** A time for machines and for people, in UTC as the cluster's own are. */
record Time(Instant iso, String text) {
    private static final DateTimeFormatter FORMAT =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'").withZone(ZoneOffset.UTC);

    static Time of(Instant time) {
        return new Time(time, FORMAT.format(time));
    }
}
