package kraftlet.exporter.monitoring;

import java.util.List;
import java.util.Random;

/**
 * A random two hours of one cluster: what is truly stuck, what befalls the exporter, and the series that it serves.
 * Beside them go the series `must_page`, `overdue` and `may_page`, which say what the rules owe.
 */
final class History {
    static final int MINUTES = 120;

    private static final List<String> CAUSES = List.of(
            "unschedulable:runtime_missing",
            "unschedulable:insufficient_capacity",
            "unschedulable:nodes_not_ready",
            "unschedulable:scheduling_gated",
            "unschedulable:no_pod",
            "stranded:node_lost",
            "stranded:not_starting",
            "stranded:rejected_by_node");
    private static final List<String> TENANT_CAUSES =
            List.of("stranded:crash_looping", "stranded:not_starting", "unschedulable:exceeds_node_size");
    private static final int GRACE = 60;
    private static final int NEVER = Integer.MAX_VALUE / 2;

    private enum Exporter {
        WELL,
        DOWN,
        SYNCING,
        WITHOUT_INSTANCES,
        INSTANCES_ABSENT,
        STALE
    }

    private final Random random;
    private final String cluster;
    private final Timeline timeline;
    private final int stuckFrom;
    private final int stuckUntil;
    private final int causeLasts;
    private final boolean clockIsInMemory;
    private final boolean isListed;
    private final boolean hasChurn;
    private final boolean hasTenants;

    private Exporter exporter = Exporter.WELL;
    private int exporterUntil;
    private int pod;
    private int startedAt = -3600;
    private int syncedAt = -3600;
    private int confirmedAt;
    private String cause = CAUSES.get(0);
    private int causeUntil;
    private int firstSeenAt = NEVER;
    private int knownSince = NEVER;
    private boolean wasRuntimeMissing;
    private boolean isOwed;
    private int mayPageUntil = -1;

    /** Times are seconds from the start. */
    History(long seed, Timeline timeline) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.cluster = "cluster=\"seed-" + seed + "\"";
        this.timeline = timeline;
        stuckFrom = random.nextInt(4) == 0 ? NEVER : between(5, 20);
        stuckUntil = stuckFrom + between(2, 70);
        causeLasts = pick(List.of(1, 3, 10, 200));
        clockIsInMemory = random.nextBoolean();
        // With --max-series in the way, nothing can tell a restarted clock from a new instance.
        isListed = clockIsInMemory || random.nextBoolean();
        hasChurn = random.nextBoolean();
        hasTenants = random.nextBoolean();
        exporterUntil = between(5, 60);
    }

    void play() {
        for (int now = 0; now <= MINUTES * 60; now += timeline.step()) {
            if (now >= exporterUntil) {
                changeExporter(now);
            }
            if (now >= causeUntil) {
                cause = pick(CAUSES);
                causeUntil = now + between(0, causeLasts);
            }
            boolean isShown = serve(now);
            owe(now, isShown);
        }
    }

    private void changeExporter(int now) {
        Exporter before = exporter;
        exporter = switch (before) {
            case WELL ->
                pick(List.of(
                        Exporter.DOWN, Exporter.DOWN, Exporter.SYNCING, Exporter.STALE, Exporter.INSTANCES_ABSENT));
            case DOWN -> Exporter.SYNCING;
            case SYNCING -> pick(List.of(Exporter.WELL, Exporter.WELL, Exporter.WITHOUT_INSTANCES));
            default -> Exporter.WELL;
        };
        exporterUntil = now
                + switch (exporter) {
                    case WELL -> between(4, pick(List.of(10, 90)));
                    case DOWN, STALE -> between(0, pick(List.of(2, 25)));
                    case WITHOUT_INSTANCES -> between(0, 10);
                    case SYNCING -> between(0, 2);
                    case INSTANCES_ABSENT -> 0;
                };
        if (exporter == Exporter.SYNCING) {
            startedAt = now;
            pod += random.nextInt(2);
        }
        if (before == Exporter.SYNCING) {
            syncedAt = now;
        }
    }

    /** Returns whether a fresh exporter shows the stuck instance. */
    private boolean serve(int now) {
        if (exporter == Exporter.DOWN) {
            return false;
        }
        confirmedAt = exporter == Exporter.STALE ? confirmedAt : now;
        String replica = cluster + ", instance=\"pod-" + pod + "\"";
        String instances = switch (exporter) {
            case WELL -> "live";
            case INSTANCES_ABSENT -> "absent";
            case SYNCING -> "syncing";
            default -> "stale";
        };
        timeline.put(now, "process_start_time_seconds{%s}".formatted(replica), startedAt);
        timeline.put(now, "kraftlet_exporter_build_info{%s}".formatted(replica), 1);
        timeline.put(
                now, "kraftlet_exporter_data_age_seconds{%s, resource=\"pods\"}".formatted(replica), now - confirmedAt);
        timeline.put(
                now,
                "kraftlet_exporter_source{%s, resource=\"instances\", state=\"%s\"}".formatted(replica, instances),
                1);
        if (exporter == Exporter.SYNCING) {
            return false;
        }

        String runtime = replica + ", runtime=\"unikraft\"";
        boolean isStuck = confirmedAt >= stuckFrom && confirmedAt < stuckUntil;
        boolean isHidden = (exporter == Exporter.WITHOUT_INSTANCES || exporter == Exporter.INSTANCES_ABSENT)
                && cause.matches(".*:(no_pod|scheduling_gated)");
        int age = confirmedAt - (clockIsInMemory ? Math.max(stuckFrom, syncedAt) : stuckFrom);
        boolean isShown = isStuck && !isHidden && age >= GRACE;
        timeline.put(now, "kraftlet_runtime_available{%s}".formatted(runtime), 1);
        timeline.put(
                now, "kraftlet_instances{%s, state=\"starting\"}".formatted(runtime), isStuck && age < GRACE ? 1 : 0);
        if (isShown) {
            finding(now, runtime, "stuck", cause, "platform", age);
        }
        if (hasChurn) {
            // A new instance every four minutes, each of which waits that long.
            String churnCause = CAUSES.get(1 + stuckFrom % 7);
            finding(now, runtime, "churn-" + confirmedAt / 240, churnCause, "platform", GRACE + confirmedAt % 240);
        }
        if (hasTenants) {
            TENANT_CAUSES.forEach(own -> finding(now, runtime, own, own, "tenant", 86400 + confirmedAt));
        }
        return isShown && now - confirmedAt < 300;
    }

    private void finding(int now, String runtime, String name, String stateAndCause, String fault, int age) {
        String[] parts = stateAndCause.split(":", -1);
        String labels = "%s, cause=\"%s\", fault=\"%s\"".formatted(runtime, parts[1], fault);
        timeline.put(
                now,
                "kraftlet_stuck_instances_max_duration_seconds{%s, state=\"%s\"}".formatted(labels, parts[0]),
                age);
        if (isListed) {
            timeline.put(
                    now,
                    "kraftlet_instance_%s_duration_seconds{%s, project=\"p\", instance_namespace=\"ns\", instance_name=\"%s\"}"
                            .formatted(parts[0], labels, name),
                    age);
        }
    }

    private void owe(int now, boolean isShown) {
        boolean isStuck = now >= stuckFrom && now < stuckUntil;
        if (isShown && firstSeenAt == NEVER) {
            firstSeenAt = now;
            knownSince = clockIsInMemory ? Math.max(stuckFrom, syncedAt) : stuckFrom;
        }
        // A page starts only from what an exporter shows. The blindness alerts stand for the time in which none does.
        isOwed = isStuck && (isOwed || (isShown && now - knownSince >= 22 * 60 && now - firstSeenAt >= 5 * 60));
        wasRuntimeMissing |= isShown && cause.endsWith("runtime_missing");
        boolean isSure = exporter == Exporter.WELL && now - syncedAt > 3 * 60;
        boolean mayStart = isStuck && now - stuckFrom > (wasRuntimeMissing ? 300 : 900);
        if (mayStart || (now <= mayPageUntil && !isSure)) {
            mayPageUntil = now + (hasChurn ? 20 * 60 : timeline.step());
        }
        timeline.put(now, "must_page{%s}".formatted(cluster), isOwed ? 1 : 0);
        timeline.put(now, "overdue{%s}".formatted(cluster), isStuck && now - knownSince > 16 * 60 ? 1 : 0);
        timeline.put(now, "may_page{%s}".formatted(cluster), now <= mayPageUntil ? 1 : 0);
    }

    private int between(int fromMinutes, int toMinutes) {
        return fromMinutes * 60 + random.nextInt((toMinutes - fromMinutes) * 60 + 1);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
