package kraftlet.exporter.monitoring.histories;

import static kraftlet.exporter.monitoring.histories.Cell.LONG_AGO;

/** What happens to some of a cluster's objects. Times are seconds into the history. */
interface Story {
    String NODE = "kraftlet-a";
    String SPARE = "kraftlet-b";

    void write(Cell cell, int now);

    default Story and(Story other) {
        return (cell, now) -> {
            write(cell, now);
            other.write(cell, now);
        };
    }

    /** This story from one time to another. Afterwards its node is well, and its instances are gone. */
    default Story during(int from, int until) {
        return (cell, now) -> {
            if (now >= from && now < until) {
                write(cell, now);
            } else {
                cell.kraftlet(NODE, true, now < from ? LONG_AGO : until, false);
            }
        };
    }

    /** There is no kraftlet, and the workload's Instance is replaced under a new name every 4 minutes. */
    static Story renamedWithNoNode(int from) {
        return (cell, now) -> renamed(cell, from, now).isUnplaced();
    }

    /** The only kraftlet is unreachable for all but 20 s of every 10 minutes, and its instance is never Ready. */
    static Story flappingNode(int from) {
        return (cell, now) -> {
            int round = latest(from, 600, now);
            boolean isBack = now - round < 20;
            cell.kraftlet(NODE, isBack, isBack ? round : round + 20, false);
            cell.instance("orchard", "shop", "shop-0", from).isStarting(NODE, from);
        };
    }

    /** The only kraftlet is cordoned, and comes and goes every 90 s, so the cause keeps changing. */
    static Story changingCause(int from) {
        return (cell, now) -> {
            int turn = latest(from, 90, now);
            cell.kraftlet(NODE, (turn - from) % 180 == 0, turn, true);
            cell.instance("orchard", "shop", "shop-0", from).isUnplaced();
        };
    }

    /** A node with running instances of four projects dies. Kubernetes notices 50 s later. */
    static Story nodeDies(int from, int until, int instances) {
        return (cell, now) -> {
            int noticed = from + 50;
            boolean isLost = now >= noticed && now < until;
            int since = now < noticed ? LONG_AGO : isLost ? noticed : until;
            cell.kraftlet(NODE, !isLost, since, false);
            for (int i = 0; i < instances; i++) {
                Cell.Instance instance = cell.instance("p" + i % 4, "web", "web-" + i, LONG_AGO);
                if (isLost) {
                    instance.ranUntilLost(NODE, noticed);
                } else {
                    instance.runs(NODE, LONG_AGO, since);
                }
            }
        };
    }

    static Story providerIsDown(int from) {
        return (cell, now) -> {
            cell.kraftlet(NODE, true, LONG_AGO, false);
            cell.instance("orchard", "shop", "shop-0", from).hasNoPod();
        };
    }

    /** The node starts nothing, and the Instance is replaced under a new name every 4 minutes. */
    static Story renamedAndNeverStarted(int from) {
        return (cell, now) -> {
            cell.kraftlet(NODE, true, LONG_AGO, false);
            renamed(cell, from, now).isStarting(NODE, latest(from, 240, now));
        };
    }

    /** The node starts nothing, and the provider makes the pod again every 2 minutes. */
    static Story podsMadeAgain(int from) {
        return (cell, now) -> {
            cell.kraftlet(NODE, true, LONG_AGO, false);
            cell.instance("orchard", "shop", "shop-0", from).isStarting(NODE, latest(from, 120, now));
        };
    }

    static Story spareNode() {
        return (cell, now) -> cell.kraftlet(SPARE, true, LONG_AGO, false);
    }

    /** One workload gets a new instance every minute. Each takes 150 s to start, and lives for 5 minutes. */
    static Story busy() {
        return (cell, now) -> {
            for (int created = latest(-600, 60, now); created > now - 300; created -= 60) {
                Cell.Instance instance = cell.instance("mill", "jobs", "job-" + (created + 600), created);
                if (now - created < 150) {
                    instance.isStarting(SPARE, created);
                } else {
                    instance.runs(SPARE, created, created + 150);
                }
            }
        };
    }

    /** An image's name has been wrong for two hours. Once it is corrected, the new pod pulls for 5 minutes. */
    static Story typo(int corrected) {
        return (cell, now) -> {
            Cell.Instance instance = cell.instance("harbor", "api", "api-0", LONG_AGO);
            if (now < corrected) {
                instance.hasMistypedImage(SPARE);
            } else if (now < corrected + 300) {
                instance.isStarting(SPARE, corrected);
            } else {
                instance.runs(SPARE, corrected, corrected + 300);
            }
        };
    }

    static Story missingSecret(int eventExpires) {
        return (cell, now) -> cell.instance("quarry", "db", "db-0", LONG_AGO).lacksSecret(SPARE, now < eventExpires);
    }

    private static Cell.Instance renamed(Cell cell, int from, int now) {
        int created = latest(from, 240, now);
        return cell.instance("orchard", "shop", "shop-" + created, created);
    }

    /** The last time that something happened which began at {@code from} and repeats. */
    private static int latest(int from, int every, int now) {
        return now - (now - from) % every;
    }
}
