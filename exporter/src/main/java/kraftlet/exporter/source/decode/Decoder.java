package kraftlet.exporter.source.decode;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.model.Times;

/** Decodes objects, from the API server and from dumps alike. One thread uses one decoder. */
public final class Decoder {
    private final Pool pool = new Pool();
    private final PodDecoder pods = new PodDecoder(pool);
    private final StorageDecoder storage = new StorageDecoder(pool);

    /** The key, or a {@link BadInputException} if the object has no name. */
    public Key key(Resource resource, Fields object) {
        Fields metadata = object.object("metadata");
        String name = metadata.text("name");
        if (name.isEmpty()) {
            throw metadata.bad("name", "is missing");
        }
        return resource.isNamespaced()
                ? new Key(pool.share(metadata.text("namespace", "default")), name)
                : Key.of(pool.share(name));
    }

    /** The record, or a {@link BadInputException} that names the field that cannot be read. */
    public ClusterObject decode(Resource resource, Key key, Fields object) {
        return switch (resource) {
            case NODES -> node(key, object);
            case PODS -> pods.decode(key, object);
            case NAMESPACES -> namespace(key, object);
            case INSTANCES -> instance(key, object);
            case CLAIMS -> storage.claim(key, object);
            case VOLUMES -> storage.volume(key, object);
            case STORAGE_CLASSES -> storage.storageClass(key, object);
            default -> throw new IllegalArgumentException("no decoder for " + resource.plural());
        };
    }

    private Node node(Key key, Fields object) {
        Fields metadata = object.object("metadata");
        Fields spec = object.object("spec");
        Fields status = object.object("status");
        Fields ready = status.condition("Ready");
        Instant changed = ready.time("lastTransitionTime");
        return new Node(
                key,
                pool.labels(metadata.textMap("labels")),
                pool.share(spec.each(
                        "taints", taint -> new Taint(taint.text("key"), taint.text("value"), taint.text("effect")))),
                spec.flag("unschedulable"),
                pool.share(Resources.of(status.quantities(status.has("allocatable") ? "allocatable" : "capacity"))),
                ready.is("True"),
                changed != null ? changed : metadata.time("creationTimestamp"));
    }

    private Namespace namespace(Key key, Fields object) {
        Map<String, String> labels = object.object("metadata").textMap("labels");
        labels.put(Namespace.NAME_LABEL, key.name());
        return new Namespace(key, pool.labels(labels));
    }

    private Instance instance(Key key, Fields object) {
        Fields metadata = object.object("metadata");
        Fields runtime = object.object("spec").object("runtime");
        Fields status = object.object("status");
        Instant changed = metadata.time("creationTimestamp");
        Map<String, String> refusals = new HashMap<>();
        for (Fields condition : status.objects("conditions")) {
            Instant transition = condition.time("lastTransitionTime");
            if (transition != null) {
                changed = changed == null ? transition : Times.later(changed, transition);
            }
            if (condition.is("False")) {
                refusals.put(condition.text("type"), condition.text("reason"));
            }
        }
        return new Instance(
                key,
                pool.share(runtime.text("class")),
                runtime.has("sandbox") && !status.flag("suspended") && metadata.time("deletionTimestamp") == null,
                pool.share(
                        object.object("spec").object("controller").each("schedulingGates", gate -> gate.text("name"))),
                status.condition("Ready").is("True"),
                changed,
                pool.labels(refusals));
    }
}
