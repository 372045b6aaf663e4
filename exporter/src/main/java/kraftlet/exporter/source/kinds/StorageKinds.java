package kraftlet.exporter.source.kinds;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.CsiVolume;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Storage;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.model.Volume;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;

/** Claims, volumes and storage classes. */
final class StorageKinds {
    private static final String BIND_COMPLETED = "pv.kubernetes.io/bind-completed";
    private static final String SELECTED_NODE = "volume.kubernetes.io/selected-node";
    private static final String PROVISIONER = "volume.kubernetes.io/storage-provisioner";
    private static final String BETA_CLASS = "volume.beta.kubernetes.io/storage-class";

    private static final String DEFAULT_CLASS = "storageclass.kubernetes.io/is-default-class";
    private static final String BETA_DEFAULT_CLASS = "storageclass.beta.kubernetes.io/is-default-class";

    private static final Schema STORAGE =
            Schema.json("storageClassName", "volumeAttributesClassName", "volumeMode", "accessModes");
    private static final Schema PHASE = Schema.json("phase");
    private static final Schema CLAIM = Metadata.object(Metadata.OWNED.and(
                    "annotations", Schema.json(BIND_COMPLETED, SELECTED_NODE, PROVISIONER, BETA_CLASS)))
            .and(
                    "spec",
                    STORAGE.and("volumeName")
                            .and("selector", SelectorDecoder.LABEL_SELECTOR)
                            .and("resources", Schema.json("requests")))
            .and("status", PHASE);
    private static final Schema VOLUME = Metadata.object(
                    Metadata.LIFE.and("labels").and("annotations", Schema.json(BETA_CLASS)))
            .and(
                    "spec",
                    CsiKinds.withCloudDisks(STORAGE)
                            .and("capacity")
                            .and("claimRef", Schema.json("namespace", "name", "uid"))
                            .and("nodeAffinity", Schema.EMPTY.and("required", SelectorDecoder.NODE_SELECTOR))
                            .and("csi", Schema.json("driver", "volumeHandle")))
            .and("status", PHASE);
    private static final Schema CLASS = Metadata.object(
                    Metadata.LIFE.and("annotations", Schema.json(DEFAULT_CLASS, BETA_DEFAULT_CLASS)))
            .and("provisioner", "volumeBindingMode")
            .and("allowedTopologies", Schema.EMPTY.and("matchLabelExpressions", SelectorDecoder.REQUIREMENT));

    static final List<KindReader> ALL = List.of(
            KindReader.json(ApiResource.CLAIMS, CLAIM, StorageKinds::claim),
            KindReader.json(ApiResource.VOLUMES, VOLUME, StorageKinds::volume),
            KindReader.json(ApiResource.STORAGE_CLASSES, CLASS, StorageKinds::storageClass));

    private StorageKinds() {}

    private static Claim claim(Key key, Fields object, Pool pool) {
        Fields metadata = object.object("metadata");
        Fields spec = object.object("spec");
        return new Claim(
                key,
                Uid.of(metadata.text("uid")),
                state(object),
                spec.text("volumeName"),
                pool.share(metadata.object("annotations").text(SELECTED_NODE)),
                spec.has("selector") ? SelectorDecoder.labelSelector(spec, "selector") : Selector.EVERYTHING,
                pool.share(storage(object, spec.object("resources").quantities("requests"))),
                metadata.object("annotations").has(BIND_COMPLETED),
                pool.share(metadata.object("annotations").text(PROVISIONER)),
                pool.time(metadata.time("creationTimestamp")),
                Metadata.owner(key, metadata, pool));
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

    private static Volume volume(Key key, Fields object, Pool pool) {
        Fields metadata = object.object("metadata");
        Fields spec = object.object("spec");
        Fields claim = spec.object("claimRef");
        return new Volume(
                key,
                pool.labels(metadata.textMap("labels")),
                pool.share(SelectorDecoder.nodeAffinity(spec.object("nodeAffinity"), "required", false)),
                pool.share(storage(object, spec.quantities("capacity"))),
                object.object("status").text("phase").equals("Available"),
                metadata.time("deletionTimestamp") != null,
                spec.has("claimRef") ? new Key(pool.share(claim.text("namespace")), claim.text("name")) : null,
                Uid.of(claim.text("uid")),
                spec.has("csi")
                        ? new CsiVolume(
                                pool.share(spec.object("csi").text("driver")),
                                spec.object("csi").text("volumeHandle"))
                        : CsiKinds.cloudDisk(spec));
    }

    private static Storage storage(Fields object, Map<String, BigDecimal> size) {
        Fields spec = object.object("spec");
        Fields annotations = object.object("metadata").object("annotations");
        return new Storage(
                annotations.has(BETA_CLASS) ? annotations.text(BETA_CLASS) : spec.text("storageClassName"),
                spec.text("volumeAttributesClassName"),
                spec.text("volumeMode", "Filesystem"),
                spec.texts("accessModes"),
                Resources.of(size).get("storage"));
    }

    private static StorageClass storageClass(Key key, Fields object, Pool pool) {
        List<NodeAffinity.Term> terms = object.each("allowedTopologies", term -> {
            List<Requirement> labels = term.each(
                    "matchLabelExpressions",
                    label -> new Requirement(label.text("key"), Requirement.Operator.IN, label.texts("values")));
            return new NodeAffinity.Term(
                    labels.isEmpty() ? Selector.NOTHING : new Selector(labels), Selector.EVERYTHING);
        });
        Fields annotations = object.object("metadata").object("annotations");
        return new StorageClass(
                key,
                pool.share(object.text("provisioner")),
                object.text("volumeBindingMode").equals("WaitForFirstConsumer"),
                terms.isEmpty() ? NodeAffinity.ANY : new NodeAffinity(terms),
                annotations.text(DEFAULT_CLASS).equals("true")
                        || annotations.text(BETA_DEFAULT_CLASS).equals("true"),
                object.object("metadata").time("creationTimestamp"));
    }
}
