package kraftlet.exporter.scheduling.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.PodTemplate;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Submission;
import org.jspecify.annotations.Nullable;

/** Finds the pods that a manifest's workloads have already, and tells those that applying it would leave alone. */
public final class Incumbents {
    private static final Set<String> REVISION_LABELS = Set.of("pod-template-hash", "controller-revision-hash");

    private final Map<ObjectRef, List<Pod>> pods = new HashMap<>();
    private final Map<ObjectRef, PodController> controllers = new HashMap<>();

    public Incumbents(Inventory inventory, Set<String> namespaces) {
        for (PodController controller : inventory.controllers()) {
            if (namespaces.contains(controller.key().namespace())) {
                controllers.put(new ObjectRef(controller.kind(), controller.key()), controller);
            }
        }
        PodList all = inventory.podList();
        for (int i = 0; i < all.size(); i++) {
            if (namespaces.contains(all.namespace(i))
                    && !all.get(i).isFinished()
                    && all.get(i).deletion() == null) {
                add(all.get(i));
            }
        }
    }

    private void add(Pod pod) {
        Set<ObjectRef> holders = new HashSet<>(List.of(pod.workload(), ObjectRef.of(ApiResource.PODS, pod.key())));
        ObjectId owner = pod.owner();
        if (owner != null) {
            PodController controller = controllers.get(owner.ref());
            holders.add(owner.ref());
            holders.add(controller == null ? owner.ref() : controller.workload());
        }
        holders.forEach(holder ->
                pods.computeIfAbsent(holder, unused -> new ArrayList<>()).add(pod));
    }

    /** Those that have a node first, and then by name, with a StatefulSet's in the order of their numbers. */
    public List<Pod> of(ObjectRef workload) {
        return pods.getOrDefault(workload, List.of()).stream()
                .sorted(Comparator.comparing((Pod pod) -> !pod.isBound())
                        .thenComparing(pod -> pod.name().length())
                        .thenComparing(Pod::key))
                .toList();
    }

    /** What the manifest would change, or null if that is not seen to exist. */
    public @Nullable PodController controller(PodTemplate template) {
        return controllers.get(template.ref());
    }

    /** What a manifest that states no number of replicas leaves it at. */
    public int replicas(PodTemplate template) {
        if (template.is(ApiResource.JOBS)) {
            return 1;
        }
        PodController controller = controllers.get(template.ref());
        return Math.max(
                1,
                controller != null ? controller.desired() : of(template.ref()).size());
    }

    /** Whether the pod is of this template in all that is read of both, which leaves out env, commands and annotations. */
    public static boolean isOf(Pod running, Pod template) {
        Launch has = running.spec().launch();
        Launch wants = template.spec().launch();
        return isPlacedAs(running, template)
                && template.labels().entrySet().stream()
                        .allMatch(label -> REVISION_LABELS.contains(label.getKey())
                                || label.getValue().equals(running.labels().get(label.getKey())))
                && has.containers().size() == wants.containers().size()
                && IntStream.range(0, has.containers().size())
                        .allMatch(i -> has.containers().get(i).image().isEmpty()
                                || has.containers()
                                        .get(i)
                                        .equals(wants.containers().get(i)));
    }

    /** The same, but for labels and images, which can be changed on a pod that exists. */
    public static boolean isPlacedAs(Pod running, Pod template) {
        Constraints has = running.constraints();
        Constraints wants = template.constraints();
        Submission was = running.spec().submission();
        Submission is = template.spec().submission();
        return has.requests().equals(wants.requests())
                && running.spec().limits().equals(template.spec().limits())
                // The DaemonSet controller writes the node's name in place of the template's affinity.
                && (running.isDaemon() || terms(has.nodeAffinity()).equals(terms(wants.nodeAffinity())))
                && has.tolerations().containsAll(wants.tolerations())
                && has.hostPorts().equals(wants.hostPorts())
                && has.schedulerName().equals(wants.schedulerName())
                && interPodRules(has).equals(interPodRules(wants))
                && was.serviceAccount().equals(is.serviceAccount())
                && (is.priorityClass().isEmpty() || was.priorityClass().equals(is.priorityClass()))
                && was.violations().equals(is.violations())
                && running.claims().size() == template.claims().size()
                && running.spec()
                        .launch()
                        .runtimeClass()
                        .equals(template.spec().launch().runtimeClass());
    }

    private static List<Object> terms(NodeAffinity affinity) {
        boolean single = affinity.alternatives().size() == 1;
        return List.of(
                single ? Set.of() : requirements(affinity.common()),
                (single ? affinity.terms() : affinity.alternatives())
                        .stream()
                                .map(term -> requirements(term.labels().and(term.fields())))
                                .toList());
    }

    private static List<Object> interPodRules(Constraints constraints) {
        Function<AffinityTerm, Object> term = one -> Arrays.asList(
                one.topologyKey(), one.namespaces(), one.namespaceSelector(), requirements(one.selector()));
        return List.of(
                constraints.affinity().stream().map(term).toList(),
                constraints.antiAffinity().stream().map(term).toList(),
                constraints.spread().stream()
                        .map(one -> List.of(
                                one.topologyKey(), one.maxSkew(), one.minDomains(), requirements(one.selector())))
                        .toList());
    }

    private static Set<Requirement> requirements(Selector selector) {
        return selector.requirements().stream()
                .filter(one -> !REVISION_LABELS.contains(one.key()))
                .collect(Collectors.toSet());
    }

    /** The template as a further pod of the running one's revision, whose label its rules may name. */
    public static Pod ofRevision(Pod template, Pod running) {
        Constraints wants = template.constraints();
        Constraints has = running.constraints();
        Map<String, String> labels = new HashMap<>(template.labels());
        labels.replaceAll(
                (key, value) -> REVISION_LABELS.contains(key) ? running.labels().getOrDefault(key, value) : value);
        return template.with(has.with(wants.nodeAffinity(), wants.tolerations(), wants.requests()), template.claims())
                .with(labels, template.spec());
    }
}
