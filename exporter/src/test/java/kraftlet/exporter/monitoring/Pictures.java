package kraftlet.exporter.monitoring;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Program;
import kraftlet.exporter.testkit.Repository;
import kraftlet.exporter.testkit.Scratch;

/** The program behind scripts/draw-dashboards: six hours of the 17 clusters in a real Prometheus, drawn into docs/. */
public final class Pictures {
    private static final Duration SPAN = Duration.ofHours(7);
    private static final Duration STEP = Duration.ofMinutes(3);

    /** Each series' lines, by series, since a block must be written in that order. */
    private final Map<String, StringBuilder> series = new TreeMap<>();

    private final Random random = new Random(1);

    private Pictures() {}

    /** Takes pairs of a file and the dashboard to draw into it, such as `cluster?cluster=NAME`. */
    public static void main(String[] args) throws IOException {
        Path data = Scratch.folder("pictures");
        Path samples = Scratch.file("fleet.txt", new Pictures().openMetrics());
        Command.of("promtool", "tsdb", "create-blocks-from", "openmetrics", samples, data)
                .run()
                .output();

        String address = Loopback.freeAddress();
        try (Program prometheus = Command.of("prometheus", "--config.file=" + Scratch.file("empty.yml", "{}"))
                .args("--storage.tsdb.path=" + data, "--web.listen-address=" + address)
                .start()) {
            prometheus.awaitOk("http://" + address + "/-/ready");
            System.out.print(Command.of("node", Repository.path("dashboards/pictures/draw.js"))
                    .args("--prometheus", "http://" + address, "--at", Fleet.JUDGED_AT)
                    .args(List.of(args))
                    .run()
                    .output());
        }
    }

    private String openMetrics() throws IOException {
        try (Fleet fleet = new Fleet()) {
            List<String> clusters = new ArrayList<>(fleet.clusters("incident"));
            clusters.addAll(fleet.clusters("others"));
            for (Instant at = Fleet.JUDGED_AT.minus(SPAN); !at.isAfter(Fleet.JUDGED_AT); at = at.plus(STEP)) {
                for (String cluster : clusters) {
                    for (String sample : fleet.scrape(cluster, at).lines().toList()) {
                        add(cluster, sample, at);
                    }
                }
                String starts = Fleet.starts(4 + random.nextInt(8), random.nextInt(25) == 0 ? 1 : 0);
                for (String sample : starts.lines().toList()) {
                    add(Fleet.LAB, sample, at);
                }
            }
        }
        return series.values().stream().collect(joining("", "", "# EOF\n"));
    }

    private void add(String cluster, String sample, Instant at) {
        int valueAt = sample.lastIndexOf(' ');
        String own = sample.substring(0, valueAt).replace(",}", "}");
        String target =
                "{cluster=\"%s\",region=\"%s\",instance=\"exporter-0\"".formatted(cluster, Fleet.region(cluster));
        String name = own.contains("{") ? own.replaceFirst("\\{", target + ",") : own + target + "}";
        series.computeIfAbsent(name, any -> new StringBuilder())
                .append(name + sample.substring(valueAt) + " " + at.getEpochSecond() + "\n");
    }
}
