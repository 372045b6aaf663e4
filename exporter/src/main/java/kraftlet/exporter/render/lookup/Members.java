package kraftlet.exporter.render.lookup;

import static java.util.stream.Collectors.toSet;
import static kraftlet.exporter.report.Scope.Field.KIND;
import static kraftlet.exporter.report.Scope.Field.LOCATION;
import static kraftlet.exporter.report.Scope.Field.NAME;
import static kraftlet.exporter.report.Scope.Field.NAMESPACE;
import static kraftlet.exporter.report.Scope.Field.NODE;
import static kraftlet.exporter.report.Scope.Field.POD;
import static kraftlet.exporter.report.Scope.Field.PROJECT;
import static kraftlet.exporter.report.Scope.Field.UPSTREAM;
import static kraftlet.exporter.report.Scope.Field.WORKLOAD;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.PodList;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.WorkloadDeployment;
import kraftlet.exporter.report.Scope;
import org.jspecify.annotations.Nullable;

/** The objects that the names in a scope stand for. A controller's name stands for what it made too. */
final class Members {
    /**
     * An Instance, and its pod if it has one.
     *
     * @param workload that of its WorkloadDeployment, or else of its own label
     */
    record Paired(
            Instance instance, String workload, @Nullable Pod pod) {}

    final List<Paired> instances = new ArrayList<>();

    /** Those that have no Instance. */
    final List<Pod> pods = new ArrayList<>();

    final List<WorkloadDeployment> deployments;
    final List<PodController> controllers;
    final List<ObjectRef> unreadable = new ArrayList<>();

    private final Scope scope;
    private final List<RuntimeSpec> runtimes;

    Members(Scope scope, Inventory inventory, List<RuntimeSpec> runtimes) {
        this.scope = scope;
        this.runtimes = runtimes;
        Predicate<String> inPlace = place(scope, inventory);
        Predicate<String> searched = mentions(inventory).and(inPlace);
        List<WorkloadDeployment> allDeployments = deployments(inventory);
        Map<Key, String> workloads = new HashMap<>();
        allDeployments.forEach(one -> workloads.put(one.key(), one.spec().workload()));
        Map<Key, Paired> paired = new HashMap<>();
        for (Instance instance : inventory.instances()) {
            if (searched.test(instance.key().namespace())) {
                String own = instance.spec().workload();
                String workload = instance.owner() == null
                        ? own
                        : workloads.getOrDefault(instance.owner().key(), own);
                paired.put(instance.key(), new Paired(instance, workload, null));
            }
        }
        PodList all = inventory.podList();
        for (Pod pod : all.where(i -> searched.test(all.namespace(i)))) {
            if (paired.computeIfPresent(pod.key(), (key, alone) -> new Paired(alone.instance, alone.workload, pod))
                            == null
                    && has(pod)) {
                pods.add(pod);
            }
        }
        paired.values().stream().filter(this::has).forEach(instances::add);
        boolean wholeWorkloads = !scope.has(POD) && !scope.has(NODE);
        deployments = allDeployments.stream()
                .filter(one -> wholeWorkloads
                        && inPlace.test(one.key().namespace())
                        && has(one.spec(), one.spec().workload())
                        && isNamed(ApiResource.WORKLOAD_DEPLOYMENTS.kind(), one.key()))
                .toList();
        controllers = inventory.controllers().stream()
                .filter(one -> wholeWorkloads
                        && !scope.has(PROJECT)
                        && !needsInstance()
                        && inPlace.test(one.key().namespace())
                        && isNamed(one.kind(), one.key()))
                .toList();
        inventory
                .unreadable()
                .forEach((resource, keys) -> keys.stream()
                        .filter(key -> resource.isNamespaced()
                                && inPlace.test(key.namespace())
                                && (scope.has(POD)
                                        ? resource == ApiResource.PODS && scope.allows(POD, key.name())
                                        : scope.has(NAME) && isNamed(resource.kind(), key)))
                        .forEach(key -> unreadable.add(ObjectRef.of(resource, key))));
    }

    /** Tests a namespace against the scope's project and namespaces. */
    static Predicate<String> place(Scope scope, Inventory inventory) {
        if (!scope.has(PROJECT) && !scope.has(UPSTREAM)) {
            return name -> scope.allows(NAMESPACE, name);
        }
        Predicate<Namespace> test = namespace -> scope.allows(NAMESPACE, namespace.name())
                && scope.allows(PROJECT, namespace.project())
                && scope.allows(UPSTREAM, namespace.upstreamNamespace());
        Map<String, Boolean> known = new HashMap<>();
        inventory.namespaces().forEach(namespace -> known.put(namespace.name(), test.test(namespace)));
        return name -> known.computeIfAbsent(name, unlisted -> test.test(Namespace.named(name)));
    }

    /** The namespaces in which the scope's narrowest name occurs at all. Pairing every Instance with its pod would cost far more. */
    private Predicate<String> mentions(Inventory inventory) {
        Stream<? extends ClusterObject> named;
        PodList all = inventory.podList();
        if (scope.has(POD) || scope.has(NODE)) {
            named = all.where(i -> scope.allows(NODE, all.nodeName(i)) && isAt(all.get(i))).stream();
        } else if (scope.has(NAME)) {
            named = Stream.concat(
                    all.stream().filter(pod -> isNamed(pod) || isNamed(ApiResource.INSTANCES.kind(), pod.key())),
                    inventory.instances().stream().filter(this::isNamed));
        } else if (scope.has(WORKLOAD)) {
            named = Stream.concat(
                    inventory.instances().stream()
                            .filter(one -> scope.allows(WORKLOAD, one.spec().workload())),
                    deployments(inventory).stream()
                            .filter(one -> scope.allows(WORKLOAD, one.spec().workload())));
        } else {
            return namespace -> true;
        }
        return named.map(one -> one.key().namespace()).collect(toSet())::contains;
    }

    static List<WorkloadDeployment> deployments(Inventory inventory) {
        return inventory.all(ApiResource.WORKLOAD_DEPLOYMENTS, WorkloadDeployment.class);
    }

    boolean isEmpty() {
        return Stream.of(instances, pods, deployments, controllers, unreadable).allMatch(List::isEmpty);
    }

    /** Those of its instances and pods. */
    Set<Key> keys() {
        return Stream.concat(
                        instances.stream().map(one -> one.instance.key()),
                        pods.stream().map(Pod::key))
                .collect(toSet());
    }

    private boolean has(Paired one) {
        Pod pod = one.pod;
        return has(one.instance.spec(), one.workload)
                && (pod == null ? !scope.has(POD) && !scope.has(NODE) : isAt(pod))
                && (isNamed(one.instance) || (pod != null && isNamed(pod)));
    }

    private boolean has(Instance.Spec spec, String workload) {
        return (scope.allows(WORKLOAD, workload) || scope.allows(WORKLOAD, spec.workload()))
                && scope.allows(LOCATION, spec.location());
    }

    private boolean has(Pod pod) {
        return !needsInstance()
                && isAt(pod)
                && (isNamed(pod) || (isNamed(ApiResource.INSTANCES.kind(), pod.key()) && isInstance(pod)))
                && ((!scope.has(PROJECT) && !scope.has(UPSTREAM)) || isInstance(pod));
    }

    /** Only an Instance object says which workload and location it belongs to. */
    private boolean needsInstance() {
        return scope.has(WORKLOAD) || scope.has(LOCATION);
    }

    private boolean isInstance(Pod pod) {
        return !pod.isDaemon()
                && runtimes.stream()
                        .anyMatch(runtime -> runtime.podSelector().matches(pod.labels())
                                || runtime.isRequiredBy(pod.constraints().nodeAffinity()));
    }

    private boolean isAt(Pod pod) {
        return scope.allows(POD, pod.name()) && scope.allows(NODE, pod.nodeName());
    }

    private boolean isNamed(Instance instance) {
        return isNamed(ApiResource.INSTANCES.kind(), instance.key()) || isNamed(instance.owner());
    }

    private boolean isNamed(Pod pod) {
        ObjectRef controller = pod.controller();
        return isNamed(ApiResource.PODS.kind(), pod.key())
                || isNamed(pod.owner())
                || (controller != null && isNamed(controller.kind(), controller.key()));
    }

    private boolean isNamed(@Nullable ObjectId owner) {
        return owner != null && isNamed(owner.kind(), owner.key());
    }

    private boolean isNamed(String kind, Key key) {
        return scope.allows(NAME, key.name())
                && (!scope.has(NAME) || !scope.has(KIND) || scope.value(KIND).equalsIgnoreCase(kind));
    }
}
