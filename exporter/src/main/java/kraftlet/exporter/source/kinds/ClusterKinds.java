package kraftlet.exporter.source.kinds;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Immutable;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;

/** Nodes, namespaces and Instances. */
final class ClusterKinds {
    private static final Schema NODE = Metadata.object(Metadata.LIFE.and("labels"))
            .and("spec", Schema.json("unschedulable").and("taints", Schema.json("key", "value", "effect", "timeAdded")))
            .and("status", Schema.json("allocatable", "capacity").and("conditions", Metadata.CONDITION));
    private static final Schema NAMESPACE = Metadata.object(Metadata.NAME.and("labels"));
    private static final String LOCATION = "compute.datumapis.com/location";
    private static final String WORKLOAD = "compute.datumapis.com/workload-name";
    private static final Schema INSTANCE = Metadata.object(
                    Metadata.LIFE.and("finalizers").and("labels", Schema.json(LOCATION, WORKLOAD)))
            .and(
                    "spec",
                    Schema.EMPTY
                            .and("runtime", Schema.json("class").and("sandbox", Schema.EMPTY))
                            .and("controller", Schema.EMPTY.and("schedulingGates", Schema.json("name"))))
            .and("status", Schema.json("suspended").and("conditions", Metadata.CONDITION));

    /** The conditions besides Ready that the node controller turns into taints. */
    private static final Set<String> TAINTING =
            Set.of("MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable");

    static final List<KindReader> ALL = List.of(
            KindReader.json(ApiResource.NODES, NODE, ClusterKinds::node),
            KindReader.json(ApiResource.NAMESPACES, NAMESPACE, ClusterKinds::namespace),
            KindReader.json(ApiResource.INSTANCES, INSTANCE, ClusterKinds::instance));

    private ClusterKinds() {}

    private static Node node(Key key, Fields object, Pool pool) {
        Fields metadata = object.object("metadata");
        Fields spec = object.object("spec");
        Fields status = object.object("status");
        List<Fields> conditions = status.objects("conditions");
        Fields ready = Metadata.find(conditions, "Ready");
        Instant changed = ready == null ? null : ready.time("lastTransitionTime");
        Instant created = metadata.time("creationTimestamp");
        Map<String, Instant> taintsAdded = new HashMap<>();
        for (Fields taint : spec.objects("taints")) {
            Instant added = taint.time("timeAdded");
            if (added != null) {
                taintsAdded.merge(taint.text("key"), added, Times::earlier);
            }
        }
        return new Node(
                key,
                pool.labels(metadata.textMap("labels")),
                pool.share(spec.each("taints", ClusterKinds::taint)),
                spec.flag("unschedulable"),
                pool.share(Resources.of(status.quantities(status.has("allocatable") ? "allocatable" : "capacity"))),
                Metadata.isTrue(ready),
                changed != null ? changed : created,
                metadata.text("uid"),
                created,
                metadata.time("deletionTimestamp"),
                conditions.stream()
                        .filter(ClusterKinds::showsFault)
                        .map(condition -> Metadata.condition(condition, pool))
                        .toList(),
                Immutable.map(taintsAdded));
    }

    static Taint taint(Fields taint) {
        return new Taint(taint.text("key"), taint.text("value"), taint.text("effect"));
    }

    private static boolean showsFault(Fields condition) {
        String type = condition.text("type");
        return Metadata.isTrue(condition) ? TAINTING.contains(type) : type.equals("Ready");
    }

    private static Namespace namespace(Key key, Fields object, Pool pool) {
        Map<String, String> labels = object.object("metadata").textMap("labels");
        labels.put(Namespace.NAME_LABEL, key.name());
        return new Namespace(key, pool.labels(labels));
    }

    private static Instance instance(Key key, Fields object, Pool pool) {
        Fields metadata = object.object("metadata");
        Fields spec = object.object("spec");
        Fields runtime = spec.object("runtime");
        Fields status = object.object("status");
        List<Condition> conditions = status.each("conditions", condition -> Metadata.condition(condition, pool));
        Instant created = pool.time(metadata.time("creationTimestamp"));
        Instant changed = created;
        Map<String, String> refusals = new HashMap<>();
        for (Condition condition : conditions) {
            if (condition.changed() != null) {
                changed = changed == null ? condition.changed() : Times.later(changed, condition.changed());
            }
            if (condition.isFalse()) {
                refusals.put(condition.type(), condition.reason());
            }
        }
        Pod.Deletion deletion = Metadata.deletion(metadata);
        return new Instance(
                key,
                pool.share(runtime.text("class")),
                runtime.has("sandbox") && !status.flag("suspended") && deletion == null,
                pool.share(spec.object("controller").each("schedulingGates", gate -> gate.text("name"))),
                Metadata.isTrue(Metadata.find(status.objects("conditions"), "Ready")),
                changed,
                pool.labels(refusals),
                metadata.text("uid"),
                pool.share(metadata.object("labels").text(LOCATION)),
                pool.share(metadata.object("labels").text(WORKLOAD)),
                created,
                deletion,
                pool.share(conditions));
    }
}
