package kraftlet.exporter.diagnosis;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.NodeState;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Times;
import org.jspecify.annotations.Nullable;

/** One pass over a cluster, which sorts every pod and Instance into a state and gathers the findings. */
final class Survey {
    private final List<RuntimeSpec> runtimes;
    private final Duration grace;
    private final Snapshot snapshot;
    private final Instant now;
    private final Cluster cluster;
    private final Unschedulable unschedulable;
    private final Stranded stranded;
    private final IdentityHashMap<NodeAffinity, List<RuntimeSpec>> requiredRuntimes = new IdentityHashMap<>();
    private final Map<String, Map<InstanceState, Integer>> counts = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Workloads workloads = new Workloads();
    private Instant validUntil = Instant.MAX;
    private int readyWithoutPod;

    Survey(Diagnosis settings, Snapshot snapshot, Instant now) {
        this.runtimes = settings.runtimes();
        this.grace = settings.grace();
        this.snapshot = snapshot;
        this.now = now;
        this.cluster = new Cluster(snapshot);
        this.unschedulable = new Unschedulable(cluster, now);
        this.stranded = new Stranded(cluster, now);
    }

    Report report() {
        Map<Key, Instance> instances = new HashMap<>();
        snapshot.inventory().instances().forEach(instance -> instances.put(instance.key(), instance));
        for (Pod pod : snapshot.inventory().pods()) {
            Instance instance = pod.isDaemon() || instances.isEmpty() ? null : instances.remove(pod.key());
            RuntimeSpec runtime = pod.isDaemon() ? null : runtimeOf(pod, instance);
            if (runtime == null) {
                judgeWorkloadPod(pod);
            } else {
                judgeInstance(runtime, pod, instance);
            }
        }
        for (Instance instance : instances.values()) {
            RuntimeSpec runtime = runtimeOf(instance);
            if (runtime != null) {
                judgePodless(runtime, instance, false);
            }
        }
        Cores cores = Cores.of(snapshot.inventory().nodes());
        findings.addAll(workloads.findings(cores));
        findings.sort(Finding.OLDEST_FIRST);
        List<RuntimeStatus> statuses = runtimes.stream().map(this::status).toList();
        return new Report(now, snapshot.sources(), true, statuses, List.copyOf(findings), cores, notes(), validUntil);
    }

    private @Nullable RuntimeSpec runtimeOf(Pod pod, @Nullable Instance instance) {
        for (RuntimeSpec runtime : runtimes) {
            if (runtime.podSelector().matches(pod.labels())) {
                return runtime;
            }
        }
        List<RuntimeSpec> required = requiredRuntimes.computeIfAbsent(
                pod.constraints().nodeAffinity(),
                affinity -> runtimes.stream()
                        .filter(runtime -> runtime.isRequiredBy(affinity))
                        .toList());
        if (!required.isEmpty()) {
            return required.get(0);
        }
        return instance == null ? null : runtimeOf(instance);
    }

    private @Nullable RuntimeSpec runtimeOf(Instance instance) {
        return runtimes.stream()
                .filter(runtime -> runtime.instanceClasses().contains(instance.runtimeClass()))
                .findFirst()
                .orElse(null);
    }

    private void judgeWorkloadPod(Pod pod) {
        Trouble trouble = pod.isFinished() ? null : troubleOf(pod, null, null);
        if (trouble != null) {
            workloads.add(pod, trouble);
        }
    }

    private void judgeInstance(RuntimeSpec runtime, Pod pod, @Nullable Instance instance) {
        if (pod.phase() == Pod.Phase.FAILED && instance != null) {
            judgePodless(runtime, instance, true);
        } else if (pod.isFinished()) {
            count(runtime, InstanceState.INACTIVE);
        } else {
            InstanceState healthy = pod.phase() == Pod.Phase.RUNNING ? InstanceState.RUNNING : InstanceState.STARTING;
            note(runtime, pod.key(), pod, troubleOf(pod, runtime, instance), healthy);
        }
    }

    private void judgePodless(RuntimeSpec runtime, Instance instance, boolean podFailed) {
        if (!instance.expectsPod()) {
            count(runtime, InstanceState.INACTIVE);
            return;
        }
        Trouble trouble = unschedulable.ofPodless(instance, runtime, podFailed);
        boolean shows = trouble != null && shows(trouble);
        readyWithoutPod += trouble != null && !shows && instance.ready() ? 1 : 0;
        note(runtime, instance.key(), null, shows ? trouble : null, InstanceState.STARTING);
    }

    private @Nullable Trouble troubleOf(Pod pod, @Nullable RuntimeSpec runtime, @Nullable Instance instance) {
        // A pod that was deleted before it got a node no longer waits for one.
        List<Trouble> troubles = pod.isBound() || pod.deletion() != null
                ? stranded.of(pod, instance)
                : List.of(unschedulable.ofPod(pod, runtime, instance));
        if (pod.deletion() != null && pod.deletion().due().isAfter(now)) {
            validUntil = Times.earlier(validUntil, pod.deletion().due());
        }
        for (Trouble trouble : troubles) {
            if (shows(trouble)) {
                return trouble;
            }
        }
        return null;
    }

    /** Time during which the evidence could not be read does not count towards the grace period. */
    private boolean shows(Trouble trouble) {
        if (trouble.entered() == null) {
            return true;
        }
        Instant due = trouble.entered().plus(grace);
        if (due.isAfter(now)) {
            validUntil = Times.earlier(validUntil, due);
        }
        return !due.isAfter(snapshot.seenUntil(now, trouble.evidence()));
    }

    private void note(
            RuntimeSpec runtime, Key key, @Nullable Pod pod, @Nullable Trouble trouble, InstanceState otherwise) {
        count(runtime, trouble == null ? otherwise : trouble.verdict().cause().state());
        if (trouble != null) {
            Finding.Owner owner = new Finding.Owner(
                    runtime.name(), cluster.namespace(key.namespace()).project());
            findings.add(trouble.finding(
                    Resource.INSTANCES.kind(),
                    key,
                    pod == null ? List.of() : List.of(pod.name()),
                    owner,
                    pod,
                    trouble.verdict().words()));
        }
    }

    private void count(RuntimeSpec runtime, InstanceState state) {
        counts.computeIfAbsent(runtime.name(), unused -> new EnumMap<>(InstanceState.class))
                .merge(state, 1, Integer::sum);
    }

    private RuntimeStatus status(RuntimeSpec runtime) {
        List<Node> nodes = new ArrayList<>();
        Resources allocatable = Resources.NONE;
        Resources requested = Resources.NONE;
        for (Host host : cluster.hosts()) {
            if (runtime.nodeSelector().matches(host.node().labels())) {
                nodes.add(host.node());
                if (host.node().state() == NodeState.USABLE) {
                    allocatable = allocatable.plus(host.node().allocatable());
                    requested = requested.plus(host.requested());
                }
            }
        }
        return new RuntimeStatus(
                runtime.name(),
                List.copyOf(nodes),
                allocatable,
                requested,
                counts.getOrDefault(runtime.name(), Map.of()));
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        Inventory inventory = snapshot.inventory();
        snapshot.sources().forEach((resource, health) -> {
            if (!health.listed() && !health.isCurrent()) {
                notes.add("Cannot read " + resource.plural() + ", so what depends on them is not checked: "
                        + health.problem());
            }
            Set<Key> unreadable = inventory.unreadable().getOrDefault(resource, Set.of());
            if (!unreadable.isEmpty()) {
                notes.add("Some " + resource.plural() + " do not decode and are left out: "
                        + Words.some(new TreeSet<>(unreadable)) + ".");
            }
        });
        if (inventory.pods().isEmpty()) {
            notes.add("No pod was read.");
        }
        if (inventory.namespaces().isEmpty() && !counts.isEmpty()) {
            notes.add("No namespace was read, so each project is named after its namespace.");
        }
        if (readyWithoutPod > 0) {
            notes.add(
                    "Ready Instances without a live pod: " + readyWithoutPod
                            + ". No object says since when, so they are findings only once seen that way for the grace period; --grace 0s shows them.");
        }
        return List.copyOf(notes);
    }
}
