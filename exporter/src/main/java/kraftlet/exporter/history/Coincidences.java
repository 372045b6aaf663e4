package kraftlet.exporter.history;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kraftlet.exporter.history.NodeChanges.OfNode;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.report.Problem;
import org.jspecify.annotations.Nullable;

/** Picks, at one diagnosis, the changes that came shortly before some findings and touch their culprit. */
final class Coincidences {
    private static final Duration SHORTLY = Duration.ofMinutes(30);

    /** A fault is dated by its pod, and the change that shows it can come a little later. */
    private static final Duration JUST_AFTER = Duration.ofMinutes(2);

    private final ChangeLog log;
    private final Inventory inventory;
    private final List<RuntimeSpec> runtimes;
    private final Instant watchedSince;
    private final Instant now;

    // Each of these costs a pass over the cluster, and most diagnoses need none.
    private @Nullable List<OfNode> toldByNodes;
    private @Nullable Map<Key, Pod> waitingPods;
    private @Nullable Map<ObjectRef, PodController> controllers;
    private @Nullable Map<ObjectRef, List<Pod>> replicas;

    Coincidences(ChangeLog log, Inventory inventory, List<RuntimeSpec> runtimes, Instant watchedSince, Instant now) {
        this.log = log;
        this.inventory = inventory;
        this.runtimes = runtimes;
        this.watchedSince = watchedSince;
        this.now = now;
    }

    /** For a new problem. Only for this are the objects asked about what was not watched. */
    List<Change> ofOpening(Problem problem) {
        return of(problem, problem.findings(), now, true);
    }

    List<Change> ofJoining(Problem problem, List<Finding> joined) {
        return of(problem, joined, now, false);
    }

    /** Each kind has a watch of its own, so a change can be seen after the problem that followed it. */
    List<Change> seenLate(OpenProblem open) {
        return of(open.problem(), open.problem().findings(), open.opened(), false);
    }

    private List<Change> of(Problem problem, List<Finding> joined, Instant noticed, boolean opening) {
        Instant onset = joined.stream()
                .map(finding -> finding.clocks().faultSince())
                .min(Comparator.naturalOrder())
                .orElse(now);
        boolean firstLook = noticed.equals(watchedSince);
        // A fault can be older than its present cause, which began just now if the previous diagnosis lacked it.
        Instant from = (firstLook ? onset : Times.later(onset, noticed.minus(SHORTLY))).minus(SHORTLY);
        Instant until = firstLook ? onset.plus(JUST_AFTER) : noticed.equals(now) ? Instant.MAX : noticed;
        Predicate<Change> timely =
                change -> !change.time().isBefore(from) && !change.time().isAfter(until);
        RuntimeSpec runtime = runtimes.stream()
                .filter(spec -> spec.name().equals(problem.runtime()))
                .findFirst()
                .orElse(null);
        List<Change> found = new ArrayList<>(ofNodes(problem, joined, runtime, timely, opening));
        ofImages(problem, joined, runtime, opening && from.isBefore(watchedSince))
                .filter(timely)
                .forEach(found::add);
        return found;
    }

    private boolean isFirstLook() {
        return now.equals(watchedSince);
    }

    private List<Change> ofNodes(
            Problem problem,
            List<Finding> joined,
            @Nullable RuntimeSpec runtime,
            Predicate<Change> timely,
            boolean opening) {
        if (!CulpritNodes.mayHave(problem) || (!opening && log.nodes().isEmpty())) {
            return List.of();
        }
        CulpritNodes culprit = new CulpritNodes(problem, joined, runtime, waitingPod(problem, joined.get(0)));
        List<Change> found = new ArrayList<>();
        Map<List<Object>, OfNode> lastWatched = new HashMap<>();
        for (OfNode watched : log.nodes()) {
            if (culprit.mayInclude(watched.after())) {
                boolean undone = lastWatched.putIfAbsent(field(watched.change()), watched) != null;
                if (timely.test(watched.change()) && culprit.isTouchedBy(watched, undone)) {
                    found.add(watched.change());
                }
            }
        }
        for (OfNode told : opening ? toldBy(culprit) : List.<OfNode>of()) {
            if (culprit.isTouchedBy(told, false)) {
                Change change =
                        lastWatched.getOrDefault(field(told.change()), told).change();
                // A manager's last write dates all of its fields, and what it changed while this watched is in the log.
                boolean unchanged = !lastWatched.containsKey(field(change))
                        && !change.exact()
                        && change.time().isAfter(watchedSince)
                        && !isFirstLook();
                if ((timely.test(change) && !unchanged) || culprit.isStillBlockedBy(told)) {
                    found.add(change);
                }
            }
        }
        return found;
    }

    private static List<Object> field(Change change) {
        return List.of(change.object(), change.type(), change.name());
    }

    private Stream<Change> ofImages(
            Problem problem, List<Finding> joined, @Nullable RuntimeSpec runtime, boolean unwatched) {
        Set<ObjectRef> workloads = new HashSet<>();
        Set<Key> instances = new HashSet<>();
        boolean imageMatters = problem.state() == InstanceState.STRANDED && problem.cause() != Cause.NODE_LOST;
        for (Finding finding : joined) {
            if (finding.grounds().causedBy() != null) {
                workloads.add(finding.grounds().causedBy());
            }
            if (imageMatters && finding.tenancy() == null) {
                workloads.add(finding.ref());
            } else if (imageMatters && finding.tenancy() != null) {
                instances.add(finding.key());
                instances.add(
                        new Key(finding.key().namespace(), finding.tenancy().workload()));
            }
        }
        if (runtime != null
                && runtime.agent() != null
                && problem.fault() != Fault.TENANT
                && CulpritNodes.mayHave(problem)) {
            workloads.add(new ObjectRef("DaemonSet", runtime.agent()));
        }
        List<Change> found = new ArrayList<>();
        for (Change change : log.images()) {
            if (workloads.contains(change.object())
                    || instances.contains(change.object().key())) {
                found.add(change);
            }
        }
        if (unwatched) {
            found.forEach(change -> workloads.remove(change.object()));
            workloads.stream().sorted(Comparator.comparing(ObjectRef::key)).forEach(one -> found.addAll(toldBy(one)));
        }
        return found.stream().map(this::markAgent);
    }

    private Change markAgent(Change change) {
        boolean agent = change.object().kind().equals("DaemonSet")
                && runtimes.stream().anyMatch(runtime -> change.object().key().equals(runtime.agent()));
        return new Interval.Stamp(change.time(), change.manager(), change.exact())
                .on(
                        change.object(),
                        agent ? Change.Type.AGENT_IMAGE : Change.Type.IMAGE,
                        change.name(),
                        change.before(),
                        change.after());
    }

    private List<OfNode> toldBy(CulpritNodes culprit) {
        if (!culprit.isChoosing()) {
            return toldBy(inventory.nodes().stream().filter(culprit::mayInclude));
        }
        if (toldByNodes == null) {
            toldByNodes = toldBy(inventory.nodes().stream());
        }
        return toldByNodes;
    }

    private static List<OfNode> toldBy(Stream<Node> nodes) {
        return nodes.flatMap(node -> NodeChanges.toldBy(node).stream()).toList();
    }

    private @Nullable Pod waitingPod(Problem problem, Finding finding) {
        if (problem.state() == InstanceState.STRANDED || finding.pods().isEmpty()) {
            return null;
        }
        if (waitingPods == null) {
            PodList pods = inventory.podList();
            waitingPods = new HashMap<>();
            for (Pod pod : pods.where(i -> pods.nodeName(i).isEmpty())) {
                waitingPods.put(pod.key(), pod);
            }
        }
        return waitingPods.get(new Key(finding.key().namespace(), finding.pods().get(0)));
    }

    private List<Change> toldBy(ObjectRef workload) {
        if (controllers == null) {
            controllers = new HashMap<>();
            for (var resource : ImageChanges.TEMPLATED) {
                for (PodController controller : inventory.all(resource, PodController.class)) {
                    controllers.put(controller.workload(), controller);
                }
            }
        }
        PodController controller = controllers.get(workload);
        return controller == null ? List.of() : ImageChanges.toldBy(controller, podsOf(workload));
    }

    private List<Pod> podsOf(ObjectRef workload) {
        if (replicas == null) {
            replicas = new HashMap<>();
            for (Pod pod : isFirstLook() ? inventory.pods() : List.<Pod>of()) {
                if (pod.controller() != null && pod.isReplica()) {
                    replicas.computeIfAbsent(pod.controller(), unused -> new ArrayList<>())
                            .add(pod);
                }
            }
        }
        return replicas.getOrDefault(workload, List.of());
    }
}
