package kraftlet.exporter.diagnosis.rules;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.wording.NodeWording;

/** Looks one level below a runtime's virtual nodes: at the agent that serves them, and the hosts that it runs on. */
public final class AgentCheck {
    /** What is wrong one level down. */
    public record Below(String sentence, String remedy, ObjectRef causedBy) {
        /** Adds the sentence, and puts this remedy in the place of the verdict's own. */
        public Verdict explain(Verdict verdict) {
            return verdict.causedBy(causedBy).adding(() -> sentence).advising(remedy);
        }
    }

    private final Context context;
    private final Map<Key, Map<String, List<Pod>>> podsByAgentAndHost = new HashMap<>();
    private final Map<Key, Optional<PodController>> daemonSets = new HashMap<>();
    private final Map<String, Optional<Below>> byRuntime = new HashMap<>();

    public AgentCheck(Context context) {
        this.context = context;
    }

    /** Why one of the runtime's nodes may be down or gone. */
    public Optional<Below> ofNode(RuntimeSpec runtime, String nodeName) {
        if (runtime.nodePrefix().isEmpty() || !nodeName.startsWith(runtime.nodePrefix())) {
            return Optional.empty();
        }
        String host = nodeName.substring(runtime.nodePrefix().length());
        Key agent = runtime.agent();
        return hostDown(host)
                .or(() ->
                        agent == null ? Optional.empty() : agentOn(agent, host).or(() -> agentAbsent(agent, host)));
    }

    /** Why the first of the runtime's nodes that are down may be so. */
    public Optional<Below> ofNodes(RuntimeSpec runtime) {
        return byRuntime.computeIfAbsent(
                runtime.name(),
                unused -> context.index().matching(runtime.nodeSelector()).stream()
                        .filter(node -> !node.node().ready())
                        .flatMap(node -> ofNode(runtime, node.name()).stream())
                        .findFirst());
    }

    /** Why the runtime may have no node at all. */
    public Optional<Below> ofRuntime(RuntimeSpec runtime) {
        Key agent = runtime.agent();
        if (agent == null) {
            return Optional.empty();
        }
        List<Below> found = pods(agent).keySet().stream()
                .flatMap(host -> hostDown(host)
                        .map(down -> new Below(
                                "The runtime's agent " + agent + " cannot run. " + down.sentence,
                                down.remedy,
                                down.causedBy))
                        .or(() -> agentOn(agent, host))
                        .stream())
                .toList();
        if (found.isEmpty()) {
            return pods(agent).isEmpty() ? withoutPods(agent) : Optional.empty();
        }
        Below first = found.get(0);
        String more = found.size() == 1
                ? ""
                : " It is not running on " + Text.count(found.size() - 1, "more host") + " either.";
        return Optional.of(new Below(first.sentence + more, first.remedy, first.causedBy));
    }

    private Optional<Below> hostDown(String name) {
        NodeInfo host = context.index().node(name);
        if (host == null || host.node().ready()) {
            return Optional.empty();
        }
        return Optional.of(new Below(
                "Its host " + name + " is not Ready." + NodeWording.readyMessage(host.node()),
                "Bring host " + name
                        + " back; its virtual node follows. If the machine is gone for good, place the instances elsewhere.",
                ObjectRef.node(name)));
    }

    private Optional<Below> agentOn(Key agent, String host) {
        List<Pod> pods = pods(agent).getOrDefault(host, List.of());
        List<String> failures =
                pods.stream().flatMap(pod -> failure(pod).stream()).toList();
        if (pods.isEmpty() || failures.size() < pods.size()) {
            return Optional.empty();
        }
        return Optional.of(failing(
                agent,
                (host.isEmpty() ? "" : "on host " + host + " ") + failures.get(0),
                "read the events and the log of pod " + pods.get(0).key()));
    }

    /** Only where all the pods that the DaemonSet counts are in view: a dump may leave its namespace out. */
    private Optional<Below> agentAbsent(Key agent, String host) {
        if (context.index().node(host) == null
                || pods(agent).containsKey(host)
                || daemonSet(agent)
                        .filter(daemonSet -> daemonSet.existing() <= pods(agent).size())
                        .isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(failing(
                agent,
                "has no pod on host " + host,
                "read the DaemonSet's events, and check the host's labels and taints"));
    }

    private Optional<PodController> daemonSet(Key agent) {
        return daemonSets.computeIfAbsent(
                agent,
                unused -> context.inventory().all(ApiResource.DAEMON_SETS, PodController.class).stream()
                        .filter(daemonSet -> daemonSet.key().equals(agent))
                        .findFirst());
    }

    private Optional<Below> withoutPods(Key agent) {
        return daemonSet(agent)
                .filter(daemonSet -> daemonSet.existing() == 0)
                .map(daemonSet -> daemonSet.desired() == 0
                        ? failing(
                                agent,
                                "has no pod, because no host suits its node selector and tolerations",
                                "add or label a host for it")
                        : failing(agent, "has none of the pods that it should have", "read the DaemonSet's events"));
    }

    private static Below failing(Key agent, String predicate, String action) {
        return new Below(
                "The runtime's agent " + agent + " " + predicate + ".",
                "Fix the agent " + agent + ": " + action + ". Deleting the instance's pod will not help.",
                new ObjectRef(ApiResource.DAEMON_SETS.kind(), agent));
    }

    /** Completes "The agent ...". */
    private Optional<String> failure(Pod pod) {
        if (!pod.isBound()) {
            return Optional.of("has not been scheduled");
        }
        for (ContainerStatus container : pod.status().containers()) {
            ContainerStatus.Terminated exit = container.latestExit();
            ContainerStatus.Waiting waiting = container.waiting();
            if (exit != null && CrashLoop.holds(new Container(container, pod, context), null)) {
                return Optional.of("keeps exiting (" + (exit.reason().isEmpty() ? "" : exit.reason() + ", ")
                        + "exit code " + exit.exitCode() + ")");
            }
            if (waiting != null && !waiting.reason().equals("PodInitializing")) {
                return Optional.of("is not running (" + waiting.reason() + ")");
            }
        }
        if (pod.phase() != Pod.Phase.RUNNING) {
            String reason = pod.status().reason();
            return Optional.of("is not running" + (reason.isEmpty() ? "" : " (" + reason + ")"));
        }
        Condition ready = pod.status().condition("Ready");
        return ready == null || ready.isTrue() ? Optional.empty() : Optional.of("is running but not ready");
    }

    /** By host name, in order. A DaemonSet's pod that has no node yet names its host in its affinity. */
    private Map<String, List<Pod>> pods(Key agent) {
        PodList pods = context.inventory().podList();
        return podsByAgentAndHost.computeIfAbsent(
                agent,
                unused -> pods.where(i -> pods.isDaemon(i) && pods.namespace(i).equals(agent.namespace())).stream()
                        .filter(pod -> pod.workload().name().equals(agent.name()))
                        .sorted(Comparator.comparing(Pod::key))
                        .collect(Collectors.groupingBy(AgentCheck::host, TreeMap::new, Collectors.toList())));
    }

    private static String host(Pod pod) {
        return pod.isBound()
                ? pod.nodeName()
                : pod.constraints().nodeAffinity().alternatives().stream()
                        .flatMap(term -> term.fields().requirements().stream())
                        .flatMap(field -> field.values().stream())
                        .findFirst()
                        .orElse("");
    }
}
