package kraftlet.exporter.source.decode;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Storage;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.model.Volume;

/** Decodes claims, volumes and storage classes. */
record StorageDecoder(Pool pool) {
    static final String BIND_COMPLETED = "pv.kubernetes.io/bind-completed";
    static final String SELECTED_NODE = "volume.kubernetes.io/selected-node";
    static final String BETA_CLASS = "volume.beta.kubernetes.io/storage-class";

    Claim claim(Key key, Fields object) {
        Fields metadata = object.object("metadata");
        Fields spec = object.object("spec");
        return new Claim(
                key,
                metadata.text("uid"),
                state(object),
                spec.text("volumeName"),
                pool.share(metadata.object("annotations").text(SELECTED_NODE)),
                spec.has("selector") ? SelectorDecoder.labelSelector(spec, "selector") : Selector.EVERYTHING,
                storage(object, spec.object("resources").quantities("requests")));
    }

    private static Claim.State state(Fields claim) {
        Fields metadata = claim.object("metadata");
        String phase = claim.object("status").text("phase");
        if (phase.equals("Lost")) {
            return Claim.State.LOST;
        }
        if (metadata.time("deletionTimestamp") != null) {
            return Claim.State.DELETING;
        }
        boolean completed = metadata.object("annotations").has(BIND_COMPLETED) || phase.equals("Bound");
        return completed && !claim.object("spec").text("volumeName").isEmpty()
                ? Claim.State.BOUND
                : Claim.State.UNBOUND;
    }

    Volume volume(Key key, Fields object) {
        Fields metadata = object.object("metadata");
        Fields spec = object.object("spec");
        Fields claim = spec.object("claimRef");
        return new Volume(
                key,
                pool.labels(metadata.textMap("labels")),
                pool.share(SelectorDecoder.nodeAffinity(spec.object("nodeAffinity"), "required", false)),
                storage(object, spec.quantities("capacity")),
                object.object("status").text("phase").equals("Available"),
                metadata.time("deletionTimestamp") != null,
                spec.has("claimRef") ? new Key(pool.share(claim.text("namespace")), claim.text("name")) : null,
                claim.text("uid"));
    }

    private Storage storage(Fields object, Map<String, BigDecimal> size) {
        Fields spec = object.object("spec");
        Fields annotations = object.object("metadata").object("annotations");
        return pool.share(new Storage(
                annotations.has(BETA_CLASS) ? annotations.text(BETA_CLASS) : spec.text("storageClassName"),
                spec.text("volumeAttributesClassName"),
                spec.text("volumeMode", "Filesystem"),
                spec.texts("accessModes"),
                Resources.of(size).get("storage")));
    }

    StorageClass storageClass(Key key, Fields object) {
        List<NodeAffinity.Term> terms = object.each("allowedTopologies", term -> {
            List<Requirement> labels = term.each(
                    "matchLabelExpressions",
                    label -> new Requirement(label.text("key"), Requirement.Operator.IN, label.texts("values")));
            return new NodeAffinity.Term(
                    labels.isEmpty() ? Selector.NOTHING : new Selector(labels), Selector.EVERYTHING);
        });
        return new StorageClass(
                key,
                object.text("provisioner"),
                object.text("volumeBindingMode").equals("WaitForFirstConsumer"),
                terms.isEmpty() ? NodeAffinity.ANY : new NodeAffinity(terms));
    }
}
