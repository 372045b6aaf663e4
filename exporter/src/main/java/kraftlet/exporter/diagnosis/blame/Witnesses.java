package kraftlet.exporter.diagnosis.blame;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.blame.Ruling.Shared;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.scheduling.nodes.Lazy;

/**
 * Compares what fails with what works. A registry is the culprit where the pulls of two projects fail on the way to it.
 * A node or a runtime class is where the pods of two projects fail on it, and each has a twin that runs outside it. It
 * reads each failure and each running pod once.
 */
final class Witnesses {
    /** What the evidence already puts elsewhere. No node is behind a missing Secret or an exceeded limit. */
    private static final Set<Obstacle> SETTLED = EnumSet.of(
            Obstacle.LIMIT,
            Obstacle.DATA,
            Obstacle.KEY,
            Obstacle.POLICY,
            Obstacle.SIZE,
            Obstacle.IMAGE_ACCESS,
            Obstacle.CONTROLLER);

    private static final Set<Cause> NOT_OF_A_START =
            EnumSet.of(Cause.NODE_LOST, Cause.STUCK_TERMINATING, Cause.STRAY_ON_VIRTUAL_NODE);

    /** How a damaged program ends, where a misconfigured one chooses to: SIGILL, SIGBUS, SIGSEGV, or a file that is no program. */
    private static final Set<Integer> DAMAGED = Set.of(132, 135, 139, 255);

    /** Pods that should fare alike, on a kind of place. The project and the template are empty where any will do. */
    private record Twins(Shared.Type on, String image, String project, String template) {}

    /** That the twins fail because of the place of that name. */
    private record Suspicion(Twins twins, String place) {
        Shared shared() {
            return new Shared(twins.on, place);
        }
    }

    private final Context context;
    private final Lazy<Map<Key, Instance>> instances;
    private final Map<Shared, Set<String>> failingProjects = new HashMap<>();
    private final Map<Shared, Set<String>> provenProjects = new HashMap<>();
    private final Set<Suspicion> proven = new HashSet<>();

    Witnesses(List<Case> cases, Context context) {
        this.context = context;
        instances = new Lazy<>(() -> context.inventory().instances().stream()
                .collect(Collectors.toMap(Instance::key, one -> one, (one, other) -> one)));
        List<Case> failures =
                cases.stream().filter(one -> isFailedStart(one) && accuses(one)).toList();
        failures.forEach(one -> shares(one).forEach(shared -> count(failingProjects, shared, one)));
        if (failingProjects.values().stream().anyMatch(projects -> projects.size() > 1)) {
            compare(failures, cases);
        }
    }

    private static boolean isFailedStart(Case one) {
        Verdict verdict = one.verdict();
        Pod pod = one.pod();
        return verdict.obstacle() == Obstacle.REGISTRY
                || (pod != null
                        && pod.isBound()
                        && !NOT_OF_A_START.contains(verdict.cause())
                        && !SETTLED.contains(verdict.obstacle()));
    }

    /** A pod that is only slow to start accuses nothing. */
    private boolean accuses(Case one) {
        return one.verdict().certainty() != Verdict.Certainty.PASSING
                || context.moment().isPastGrace(began(one), List.of());
    }

    private static Instant began(Case one) {
        return one.verdict().beganOr(one.seen().since());
    }

    /** What the failure may have in common with others. An image that runs elsewhere was pulled before, so a registry comes first. */
    private static List<Shared> shares(Case one) {
        List<Shared> shares = new ArrayList<>();
        one.registry().ifPresent(host -> shares.add(new Shared(Shared.Type.REGISTRY, host)));
        Pod pod = one.pod();
        if (pod != null && pod.isBound()) {
            placesOf(pod).stream().filter(place -> !place.name().isEmpty()).forEach(shares::add);
        }
        return shares;
    }

    private static List<Shared> placesOf(Pod pod) {
        String runtimeClass = pod.spec().launch().runtimeClass();
        return List.of(
                new Shared(Shared.Type.NODE, pod.nodeName()), new Shared(Shared.Type.RUNTIME_CLASS, runtimeClass));
    }

    private void compare(List<Case> failures, List<Case> all) {
        Map<Suspicion, Instant> suspicions = new HashMap<>();
        failures.forEach(one -> suspicions(one).forEach(here -> suspicions.merge(here, began(one), Times::earlier)));
        Set<String> images =
                suspicions.keySet().stream().map(here -> here.twins.image).collect(Collectors.toSet());
        Set<Key> failing = all.stream()
                .flatMap(one -> Stream.ofNullable(one.pod()))
                .map(Pod::key)
                .collect(Collectors.toSet());
        Set<String> projects =
                suspicions.keySet().stream().map(here -> here.twins.project).collect(Collectors.toSet());
        Set<Suspicion> cleared = new HashSet<>();
        Set<Twins> runningOutside = new HashSet<>();
        PodList pods = context.inventory().podList();
        for (Pod pod : pods.where(i -> projects.contains("") || projects.contains(project(pods.namespace(i))))) {
            for (Launch.Container container : pod.spec().launch().containers()) {
                boolean mayBeTwin =
                        images.contains(container.image()) && !failing.contains(pod.key()) && context.runsWell(pod);
                for (Suspicion here : mayBeTwin ? suspicions(pod, container, true) : List.<Suspicion>of()) {
                    Instant began = suspicions.get(here);
                    if (began == null) {
                        runningOutside.add(here.twins);
                    } else if (pod.lastChange().isAfter(began)) {
                        cleared.add(here);
                    }
                }
            }
        }
        // Twins that fail in two places fail for a reason of their own.
        Map<Twins, Long> places =
                suspicions.keySet().stream().collect(Collectors.groupingBy(Suspicion::twins, Collectors.counting()));
        suspicions.keySet().stream()
                .filter(here -> runningOutside.contains(here.twins)
                        && !cleared.contains(here)
                        && places.getOrDefault(here.twins, 0L) == 1)
                .forEach(proven::add);
        failures.forEach(one -> provenFor(one).forEach(shared -> count(provenProjects, shared, one)));
    }

    private List<Suspicion> suspicions(Case one) {
        Pod pod = one.pod();
        Launch.Container spec = one.container();
        if (pod == null || !pod.isBound() || spec == null) {
            return List.of();
        }
        boolean damaged = context.containers(pod)
                .anyMatch(container -> container.name().equals(spec.name())
                        && container.exit() != null
                        && DAMAGED.contains(container.exit().exitCode()));
        return suspicions(pod, spec, damaged);
    }

    /**
     * Twins are of one project, since anybody can run a public image with bad settings; and, to speak against a node, of one
     * template, since a rollout's old pods run while its new ones fail anywhere. For a damaged program, the image is enough.
     */
    private List<Suspicion> suspicions(Pod pod, Launch.Container container, boolean byImageToo) {
        List<Suspicion> found = new ArrayList<>();
        for (Shared place : placesOf(pod)) {
            String template = place.type() == Shared.Type.NODE ? template(pod) : "";
            found.add(new Suspicion(
                    new Twins(place.type(), container.image(), project(pod.namespace()), template), place.name()));
            if (byImageToo) {
                found.add(new Suspicion(new Twins(place.type(), container.image(), "", ""), place.name()));
            }
        }
        return found;
    }

    private String template(Pod pod) {
        Instance instance = instances.get().get(pod.key());
        if (instance != null) {
            return instance.spec().workload() + "/" + instance.spec().template();
        }
        return pod.isReplica()
                ? requireNonNull(pod.owner()).ref() + "/" + pod.labels().getOrDefault("controller-revision-hash", "")
                : "";
    }

    private Stream<Shared> provenFor(Case one) {
        return suspicions(one).stream().filter(proven::contains).map(Suspicion::shared);
    }

    private void count(Map<Shared, Set<String>> projects, Shared shared, Case one) {
        projects.computeIfAbsent(shared, unused -> new HashSet<>()).add(project(one.namespace()));
    }

    private static int size(Map<Shared, Set<String>> projects, Shared shared) {
        return projects.getOrDefault(shared, Set.of()).size();
    }

    private String project(String namespace) {
        return context.index().namespace(namespace).project();
    }

    /** What the witnesses show to be the culprit of this failure, and for how many projects. */
    Optional<Ruling> rule(Case one) {
        for (Shared shared : isFailedStart(one) ? shares(one) : List.<Shared>of()) {
            boolean registry = shared.type() == Shared.Type.REGISTRY;
            int projects = size(registry ? failingProjects : provenProjects, shared);
            if (projects > 1 && (registry || provenFor(one).anyMatch(shared::equals))) {
                String reason = registry
                        ? "Pulls from " + shared + " fail on the way for " + projects + " projects."
                        : "Pods of " + projects + " projects fail on " + shared + ", and the same pods run outside it.";
                return Optional.of(new Ruling(Fault.PLATFORM, reason, shared));
            }
        }
        return Optional.empty();
    }

    /** What the pod has in common with other projects' failures, whether or not that proves anything; or empty. */
    String common(Case one) {
        Pod pod = one.pod();
        String runtimeClass = pod == null ? "" : pod.spec().launch().runtimeClass();
        if (!isFailedStart(one)) {
            return "";
        }
        return (runtimeClass.isEmpty() ? "" : "The pod uses RuntimeClass " + runtimeClass + ".")
                + shares(one).stream()
                        .filter(shared -> size(failingProjects, shared) > 1)
                        .map(shared -> " Pods of " + size(failingProjects, shared) + " projects that do not run share "
                                + shared + ".")
                        .collect(Collectors.joining());
    }
}
