package kraftlet.exporter.monitoring.histories;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import kraftlet.exporter.monitoring.Timeline;
import kraftlet.exporter.monitoring.histories.Replica.State;

/**
 * A random 80 minutes of one cluster and its exporters. Beside their series go `broken`, `must_page` and `may_page`,
 * which say what the rules owe. Times are seconds into the history.
 */
final class RandomHistory {
    static final int MINUTES = 80;

    private static final int NEVER = Integer.MAX_VALUE / 2;

    private enum Fault {
        NONE,
        RENAMED_WITH_NO_NODE,
        FLAPPING_NODE,
        CHANGING_CAUSE,
        RENAMED_AND_NEVER_STARTED,
        PODS_MADE_AGAIN,
        PROVIDER_IS_DOWN,
        NODE_DIES;

        boolean leavesNoNode() {
            return this == RENAMED_WITH_NO_NODE || this == FLAPPING_NODE || this == CHANGING_CAUSE;
        }

        boolean renames() {
            return this == RENAMED_WITH_NO_NODE || this == RENAMED_AND_NEVER_STARTED;
        }
    }

    private final Random random;
    private final String cluster;
    private final Fault fault;
    private final int from;
    private final int until;
    private final boolean hasTenants;
    private final boolean isBusy;
    private final List<Replica> replicas = new ArrayList<>();

    private int knownSince = NEVER;
    private boolean isOwed;
    private int mayPageUntil = -1;

    RandomHistory(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        fault = Fault.values()[(int) (seed % Fault.values().length)];
        cluster = "seed-" + seed + "-" + fault;
        from = fault == Fault.NONE ? NEVER : between(3, 12);
        until = from + between(8, 55);
        hasTenants = !fault.leavesNoNode() && (fault == Fault.NONE || random.nextInt(3) > 0);
        isBusy = hasTenants && random.nextBoolean();
        replicas.add(replica("a", State.WELL, between(3, 40)));
        if (random.nextBoolean()) {
            replicas.add(replica("b", State.DOWN, between(3, 40)));
        }
    }

    void play(Timeline timeline) {
        Story story = story();
        for (int now = 0; now <= MINUTES * 60; now += timeline.step()) {
            Cell cell = new Cell();
            story.write(cell, now);
            for (Replica replica : replicas) {
                replica.scrape(cell, now, cluster, timeline);
            }
            owe(now, timeline);
        }
    }

    private Story story() {
        Story platform = switch (fault) {
            case NONE -> Story.spareNode();
            case RENAMED_WITH_NO_NODE -> Story.renamedWithNoNode(from).during(from, until);
            case FLAPPING_NODE -> Story.flappingNode(from).during(from, until);
            case CHANGING_CAUSE -> Story.changingCause(from).during(from, until);
            case RENAMED_AND_NEVER_STARTED -> Story.renamedAndNeverStarted(from).during(from, until);
            case PODS_MADE_AGAIN -> Story.podsMadeAgain(from).during(from, until);
            case PROVIDER_IS_DOWN -> Story.providerIsDown(from).during(from, until);
            case NODE_DIES -> Story.nodeDies(from, until, pick(List.of(1, 4)));
        };
        if (!hasTenants) {
            return platform;
        }
        Story tenants = platform.and(Story.spareNode())
                .and(Story.typo(between(5, 70)))
                .and(Story.missingSecret(between(5, 60)));
        return isBusy ? tenants.and(Story.busy()) : tenants;
    }

    private Replica replica(String name, State first, int firstChange) {
        Replica replica = new Replica(name, first);
        State state = first;
        for (int now = firstChange; now < MINUTES * 60; ) {
            state = switch (state) {
                case WELL -> pick(List.of(State.DOWN, State.DOWN, State.STALE, State.WITHOUT_INSTANCES));
                case DOWN -> State.SYNCING;
                case SYNCING -> pick(List.of(State.WELL, State.WELL, State.WITHOUT_INSTANCES));
                default -> State.WELL;
            };
            replica.from(now, state);
            now += 1
                    + switch (state) {
                        case WELL -> between(4, pick(List.of(10, 60)));
                        case DOWN, STALE -> between(0, pick(List.of(1, 25)));
                        case WITHOUT_INSTANCES -> between(0, 10);
                        case SYNCING -> between(0, 1);
                    };
        }
        return replica;
    }

    private void owe(int now, Timeline timeline) {
        boolean isBroken = now >= from && now < until;
        int wellSince = replicas.stream()
                .mapToInt(replica -> replica.wellSince(now))
                .min()
                .orElseThrow();
        int watchedSince = Math.max(from, wellSince);
        if (isBroken && now - watchedSince >= 180 && knownSince == NEVER) {
            knownSince = watchedSince;
        }
        // The rules remember a start by the instance's name. The blindness alerts stand for the time that nobody
        // watches.
        int waited = now - (fault.renames() ? watchedSince : knownSince);
        isOwed = isBroken && (isOwed || (waited >= 22 * 60 && now - wellSince >= 5 * 60));

        boolean isSure = now - wellSince > 3 * 60;
        if (isBroken || (now <= mayPageUntil && !isSure)) {
            // Others' slow starts are young findings, which hold a page.
            mayPageUntil = now + (hasTenants ? 20 * 60 : timeline.step());
        }
        String labels = "{cluster=\"" + cluster + "\"}";
        timeline.put(now, "broken" + labels, isBroken ? 1 : 0);
        timeline.put(now, "must_page" + labels, isOwed ? 1 : 0);
        timeline.put(now, "may_page" + labels, now <= mayPageUntil ? 1 : 0);
    }

    private int between(int fromMinutes, int toMinutes) {
        return fromMinutes * 60 + random.nextInt((toMinutes - fromMinutes) * 60 + 1);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
