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

/**
 * Compares what fails with what works. A node or a runtime class is the culprit where the pods of two projects fail on
 * it, and each has a twin that runs outside it. It reads each failure and each running pod once.
 */
final class Witnesses {
    /** What the evidence already puts elsewhere. No node is behind a missing Secret or an exceeded limit. */
    private static final Set<Obstacle> SETTLED = EnumSet.of(
            Obstacle.LIMIT, Obstacle.DATA, Obstacle.POLICY, Obstacle.SIZE, Obstacle.IMAGE_ACCESS, Obstacle.CONTROLLER);

    /**
     * Pods that should fare alike. They are of one project, since anybody can run a public image with a bad command; and,
     * to speak against a node, of one template, since a rollout's old pods run while its new ones fail anywhere.
     */
    private record Twins(String project, String image, String template) {}

    private record Suspicion(Shared shared, Twins twins) {}

    private final Context context;
    private final Map<Key, Instance> instances = new HashMap<>();
    private final Map<Shared, Set<String>> failingProjects = new HashMap<>();
    private final Map<Shared, Set<String>> provenProjects = new HashMap<>();
    private final Set<Suspicion> proven = new HashSet<>();

    Witnesses(List<Case> cases, Context context) {
        this.context = context;
        List<Case> failures = cases.stream().filter(Witnesses::isFailedStart).toList();
        failures.forEach(one -> shares(one)
                .forEach(shared -> failingProjects
                        .computeIfAbsent(shared, unused -> new HashSet<>())
                        .add(project(one.namespace()))));
        if (failingProjects.values().stream().anyMatch(projects -> projects.size() > 1)) {
            compare(failures);
        }
    }

    private static boolean isFailedStart(Case one) {
        Pod pod = one.pod();
        Cause cause = one.verdict().cause();
        return one.verdict().obstacle() == Obstacle.REGISTRY
                || (pod != null
                        && pod.isBound()
                        && cause != Cause.NODE_LOST
                        && cause != Cause.STUCK_TERMINATING
                        && cause != Cause.STRAY_ON_VIRTUAL_NODE
                        && !SETTLED.contains(one.verdict().obstacle()));
    }

    /** What the failing pod may have in common with others, the narrowest first. */
    private static List<Shared> shares(Case one) {
        Pod pod = one.pod();
        Launch.Container container = one.container();
        if (pod == null || container == null) {
            return List.of();
        }
        List<Shared> shares = new ArrayList<>(placesOf(pod));
        if (one.verdict().obstacle() == Obstacle.REGISTRY) {
            shares.add(new Shared(Shared.Type.REGISTRY, container.registry()));
        }
        return shares;
    }

    private static List<Shared> placesOf(Pod pod) {
        Shared node = new Shared(Shared.Type.NODE, pod.nodeName());
        String runtimeClass = pod.spec().launch().runtimeClass();
        return !pod.isBound()
                ? List.of()
                : runtimeClass.isEmpty()
                        ? List.of(node)
                        : List.of(node, new Shared(Shared.Type.RUNTIME_CLASS, runtimeClass));
    }

    private void compare(List<Case> failures) {
        context.snapshot().inventory().instances().forEach(instance -> instances.put(instance.key(), instance));
        // Twins that fail in two places fail for a reason of their own.
        Map<Twins, Set<String>> failingAt = new HashMap<>();
        Map<Suspicion, Instant> suspicions = new HashMap<>();
        Set<Key> failing = new HashSet<>();
        for (Case one : failures) {
            Pod pod = one.pod();
            Launch.Container container = one.container();
            if (pod == null || container == null) {
                continue;
            }
            failing.add(pod.key());
            for (Shared.Type type : List.of(Shared.Type.NODE, Shared.Type.RUNTIME_CLASS)) {
                failingAt
                        .computeIfAbsent(twins(pod, container, type), unused -> new HashSet<>())
                        .add(placeOf(pod, type));
            }
            // A pod that is only slow to start accuses nothing.
            Instant began = one.verdict().beganOr(one.seen().since());
            if (one.verdict().certainty() != Verdict.Certainty.PASSING
                    || context.moment().isPastGrace(began, List.of())) {
                placesOf(pod)
                        .forEach(place -> suspicions.merge(
                                new Suspicion(place, twins(pod, container, place.type())), began, Times::earlier));
            }
        }
        Set<String> projects = failingAt.keySet().stream().map(Twins::project).collect(Collectors.toSet());
        Set<Suspicion> cleared = new HashSet<>();
        Set<Twins> runningOutside = new HashSet<>();
        PodList pods = context.snapshot().inventory().podList();
        for (Pod pod : pods.where(i -> pods.isSettled(i) && projects.contains(project(pods.namespace(i))))) {
            for (Launch.Container container : failing.contains(pod.key())
                    ? List.<Launch.Container>of()
                    : pod.spec().launch().containers()) {
                for (Shared.Type type : List.of(Shared.Type.NODE, Shared.Type.RUNTIME_CLASS)) {
                    Twins twins = twins(pod, container, type);
                    Suspicion here = new Suspicion(new Shared(type, placeOf(pod, type)), twins);
                    Instant began = suspicions.get(here);
                    if (began == null) {
                        runningOutside.add(twins);
                    } else if (pod.lastChange().isAfter(began)) {
                        cleared.add(here);
                    }
                }
            }
        }
        for (Suspicion suspicion : suspicions.keySet()) {
            if (runningOutside.contains(suspicion.twins)
                    && !cleared.contains(suspicion)
                    && failingAt.getOrDefault(suspicion.twins, Set.of()).size() == 1) {
                proven.add(suspicion);
                provenProjects
                        .computeIfAbsent(suspicion.shared, unused -> new HashSet<>())
                        .add(suspicion.twins.project);
            }
        }
    }

    private static String placeOf(Pod pod, Shared.Type type) {
        return type == Shared.Type.NODE ? pod.nodeName() : pod.spec().launch().runtimeClass();
    }

    private Twins twins(Pod pod, Launch.Container container, Shared.Type against) {
        Instance instance = instances.get(pod.key());
        String template = instance != null
                ? instance.spec().workload() + "/" + instance.spec().template()
                : pod.isReplica()
                        ? requireNonNull(pod.owner()).ref() + "/"
                                + pod.labels().getOrDefault("controller-revision-hash", "")
                        : "";
        return new Twins(
                project(pod.namespace()), container.image(), against == Shared.Type.NODE ? "template " + template : "");
    }

    private String project(String namespace) {
        return context.index().namespace(namespace).project();
    }

    /** What the witnesses show to be the culprit of this failure, and for how many projects. */
    Optional<Ruling> rule(Case one) {
        if (!isFailedStart(one)) {
            return Optional.empty();
        }
        for (Shared shared : shares(one)) {
            boolean registry = shared.type() == Shared.Type.REGISTRY;
            int projects = (registry ? failingProjects : provenProjects)
                    .getOrDefault(shared, Set.of())
                    .size();
            // An image that runs elsewhere was pulled before, which says nothing for a registry that fails now.
            boolean pullFails = one.verdict().obstacle() == Obstacle.REGISTRY;
            if (projects > 1
                    && (registry
                            || (!pullFails
                                    && proven.contains(new Suspicion(
                                            shared,
                                            twins(
                                                    requireNonNull(one.pod()),
                                                    requireNonNull(one.container()),
                                                    shared.type())))))) {
                return Optional.of(new Ruling(
                        Fault.PLATFORM,
                        registry
                                ? "Pulls from " + shared + " fail on the way for " + projects + " projects."
                                : "Pods of " + projects + " projects fail on " + shared
                                        + ", and the same pods run outside it.",
                        shared));
            }
        }
        return Optional.empty();
    }

    /** What the pod has in common with other projects' failures, whether or not that proves anything; or empty. */
    String common(Case one) {
        Pod pod = one.pod();
        if (pod == null || !isFailedStart(one)) {
            return "";
        }
        String runtimeClass = pod.spec().launch().runtimeClass();
        return (runtimeClass.isEmpty() ? "" : "The pod uses RuntimeClass " + runtimeClass + ".")
                + shares(one).stream()
                        .filter(shared ->
                                failingProjects.getOrDefault(shared, Set.of()).size() > 1)
                        .map(shared -> " Pods of "
                                + requireNonNull(failingProjects.get(shared)).size()
                                + " projects that do not run share " + shared + ".")
                        .collect(Collectors.joining());
    }
}
