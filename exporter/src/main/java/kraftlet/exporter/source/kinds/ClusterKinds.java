package kraftlet.exporter.source.kinds;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Immutable;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;
import kraftlet.exporter.source.edits.ManagedFields;

/** Nodes and namespaces. */
final class ClusterKinds {
    private static final Schema TAINT =
            Schema.EMPTY.text(1, "key").text(2, "value").text(3, "effect").time(4, "timeAdded");
    private static final Schema NODE = Metadata.object(ManagedFields.OF_NODE.in(Metadata.LIFE.textMap(11, "labels")))
            .object(2, "spec", Schema.EMPTY.flag(4, "unschedulable").objects(5, "taints", TAINT))
            .object(
                    3,
                    "status",
                    Schema.EMPTY
                            .quantities(1, "capacity")
                            .quantities(2, "allocatable")
                            .objects(4, "conditions", Metadata.CONDITION)
                            .object(7, "nodeInfo", Schema.EMPTY.text(3, "bootID"))
                            .texts(14, "declaredFeatures"));
    private static final Schema NAMESPACE = Metadata.object(Metadata.LIFE.textMap(11, "labels"));
    /** The conditions besides Ready that the node controller turns into taints. */
    private static final Set<String> TAINTING =
            Set.of("MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable");

    static final List<KindReader> ALL = List.of(
            KindReader.protobuf(ApiResource.NODES, NODE, ClusterKinds::node),
            KindReader.protobuf(ApiResource.NAMESPACES, NAMESPACE, ClusterKinds::namespace));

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
                Uid.of(metadata.text("uid")),
                created,
                metadata.time("deletionTimestamp"),
                conditions.stream()
                        .filter(ClusterKinds::showsFault)
                        .map(condition -> Metadata.condition(condition, pool))
                        .toList(),
                Immutable.map(taintsAdded),
                pool.share(status.texts("declaredFeatures")),
                new Node.Trace(status.object("nodeInfo").text("bootID"), ManagedFields.OF_NODE.owners(metadata, pool)));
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
        return new Namespace(key, pool.labels(labels), object.object("metadata").time("deletionTimestamp") != null);
    }
}
