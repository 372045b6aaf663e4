package kraftlet.exporter.source.kinds;

import java.lang.ref.WeakReference;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.CsiVolume;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodSpec;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;
import kraftlet.exporter.source.kinds.admission.SubmissionDecoder;

/** Pods. */
final class PodKind {
    private static final String MIRROR = "kubernetes.io/config.mirror";

    private static final Schema VOLUME = Schema.EMPTY.embed(
            2,
            CsiKinds.withCloudDisks(LaunchDecoder.inVolumeSource(Schema.EMPTY)
                    .object(10, "persistentVolumeClaim", Schema.EMPTY)
                    .object(29, "ephemeral", Schema.EMPTY)));
    private static final Schema CONTAINER = LaunchDecoder.inContainer(NodeFeatures.inContainer(Schema.EMPTY))
            .text(1, "name")
            .objects(6, "ports", ConstraintsDecoder.PORT)
            .object(8, "resources", RequestsDecoder.RESOURCES)
            .text(24, "restartPolicy");
    private static final Schema DEVICE_CLAIM =
            Schema.EMPTY.text(1, "name").text(3, "resourceClaimName").text(4, "resourceClaimTemplateName");

    private static final Schema SHARED_SPEC = Schema.EMPTY
            .objects(1, "volumes", VOLUME)
            .objects(2, "containers", CONTAINER)
            .text(3, "restartPolicy")
            .textMap(7, "nodeSelector")
            .flag(11, "hostNetwork")
            .object(18, "affinity", ConstraintsDecoder.AFFINITY)
            .text(19, "schedulerName")
            .objects(20, "initContainers", CONTAINER)
            .objects(22, "tolerations", ConstraintsDecoder.TOLERATION)
            .integer(25, "priority")
            .text(29, "runtimeClassName")
            .text(31, "preemptionPolicy")
            .quantities(32, "overhead")
            .objects(33, "topologySpreadConstraints", ConstraintsDecoder.SPREAD)
            .objects(38, "schedulingGates", Schema.EMPTY.text(1, "name"))
            .objects(39, "resourceClaims", DEVICE_CLAIM)
            .object(40, "resources", RequestsDecoder.RESOURCES)
            .union(SubmissionDecoder.SPEC);
    private static final Schema HELD = Schema.EMPTY
            .text(1, "name")
            .quantities(10, "allocatedResources")
            .object(11, "resources", RequestsDecoder.RESOURCES);

    /** The fields in which replicas agree, and which seldom change. A pod's constraints and spec come from these alone. */
    private static final Schema SHARED = Schema.EMPTY
            .object(2, "spec", SHARED_SPEC)
            .object(
                    3,
                    "status",
                    RequestsDecoder.STATUS
                            .objects(
                                    2,
                                    "conditions",
                                    Schema.EMPTY.text(1, "type").text(5, "reason"))
                            .objects(8, "containerStatuses", HELD)
                            .objects(10, "initContainerStatuses", HELD)
                            .objects(
                                    15,
                                    "resourceClaimStatuses",
                                    Schema.EMPTY.text(1, "name").text(2, "resourceClaimName")));

    private static final Schema OWN_SPEC = Schema.EMPTY
            .objects(
                    1,
                    "volumes",
                    Schema.EMPTY
                            .text(1, "name")
                            .embed(
                                    2,
                                    Schema.EMPTY
                                            .object(10, "persistentVolumeClaim", Schema.EMPTY.text(1, "claimName"))
                                            .object(29, "ephemeral", Schema.EMPTY)))
            .text(10, "nodeName")
            .objects(20, "initContainers", Schema.EMPTY.text(1, "name").text(24, "restartPolicy"));

    /** A pod's labels and its lineage come from these, in which replicas agree too. */
    private static final Schema FAMILY =
            Metadata.object(Metadata.OWNERS.text(3, "namespace").textMap(11, "labels"));

    /** The fields that are decoded for each pod. */
    private static final Schema OWN = Metadata.object(
                    Metadata.LIFE.entries(12, "annotations", MIRROR).texts(14, "finalizers"))
            .object(2, "spec", OWN_SPEC)
            .object(3, "status", PodStatusDecoder.SCHEMA);

    static final Schema SPEC = SHARED_SPEC.union(OWN_SPEC);

    static final KindReader KIND =
            KindReader.protobuf(ApiResource.PODS, SHARED.union(FAMILY).union(OWN), OWN, PodKind::decode);

    /** What replicas share, and the namespace and labels that it was decoded for. No budget covers the labels of a pod that is gone. */
    private record Shared(
            Constraints constraints, PodSpec spec, String namespace, WeakReference<Map<String, String>> labels) {
        /** Only a term about other pods looks at its own pod's namespace and labels. */
        boolean appliesTo(String otherNamespace, Map<String, String> otherLabels) {
            return (constraints.affinity().isEmpty()
                            && constraints.antiAffinity().isEmpty()
                            && constraints.spread().isEmpty())
                    || (namespace.equals(otherNamespace) && otherLabels.equals(labels.get()));
        }
    }

    /** @param shared false if these name the pod itself, as an instance's do, so that no other pod has them */
    private record Family(Map<String, String> labels, Pod.Lineage lineage, boolean shared) {}

    private PodKind() {}

    private static Pod decode(Key key, Fields object, Pool pool) {
        Fields metadata = object.object("metadata");
        Fields spec = object.object("spec");
        Fields status = object.object("status");
        Family family = pool.memo()
                .decode(object, FAMILY, Family::shared, fields -> family(key, fields.object("metadata"), pool));
        Map<String, String> labels = family.labels;
        Shared shared = pool.memo()
                .decode(
                        object,
                        SHARED,
                        known -> known.appliesTo(key.namespace(), labels),
                        fields -> shared(fields, key.namespace(), labels, pool));
        List<Fields> volumes = spec.objects("volumes");
        Uid mirror = Uid.of(metadata.object("annotations").text(MIRROR));
        Pod.Lineage lineage = mirror.isEmpty()
                ? family.lineage
                : new Pod.Lineage(family.lineage.owner(), family.lineage.controller(), mirror);
        Instant created = pool.time(metadata.time("creationTimestamp"));
        return new Pod(
                key,
                Uid.of(metadata.text("uid")),
                labels,
                lineage,
                created,
                Metadata.deletion(metadata),
                spec.text("nodeName").intern(),
                shared.constraints,
                claims(key, volumes, true),
                claims(key, volumes, false),
                shared.spec,
                new PodStatusDecoder(spec, status, mirror.isEmpty() ? created : null, pool).status(),
                "");
    }

    private static Shared shared(Fields object, String namespace, Map<String, String> labels, Pool pool) {
        Fields spec = object.object("spec");
        Fields status = object.object("status");
        RequestsDecoder amounts = new RequestsDecoder(spec, status);
        List<Fields> volumes = spec.objects("volumes");
        return new Shared(
                new ConstraintsDecoder(pool, namespace, labels).decode(spec, amounts.requests()),
                pool.share(new PodSpec(
                        spec.integer("priority", 0),
                        !spec.text("preemptionPolicy").equals("Never"),
                        LaunchDecoder.restartPolicy(spec),
                        amounts.limits(),
                        amounts.committed(),
                        deviceClaims(spec, status),
                        cloudDisks(volumes),
                        LaunchDecoder.decode(spec, volumes),
                        SubmissionDecoder.decode(spec, amounts.stated(), pool),
                        NodeFeatures.needed(spec))),
                namespace,
                new WeakReference<>(labels));
    }

    private static Family family(Key pod, Fields metadata, Pool pool) {
        Map<String, String> labels = metadata.textMap("labels");
        ObjectId owner = Metadata.owner(pod, metadata, pool);
        Pod.Lineage lineage = new Pod.Lineage(owner, owner == null ? null : controller(owner.ref(), labels), Uid.NONE);
        // An instance's pod, and a StatefulSet's, repeats its name in a label.
        boolean namedInLabels = labels.containsValue(pod.name());
        boolean ownsItself = owner != null && owner.key().equals(pod);
        if (namedInLabels) {
            labels.replaceAll((label, value) -> value.equals(pod.name()) ? pod.name() : value);
        }
        return new Family(
                namedInLabels ? pool.ownLabels(labels) : pool.labels(labels),
                ownsItself ? lineage : pool.share(lineage),
                !namedInLabels && !ownsItself);
    }

    private static ObjectRef controller(ObjectRef owner, Map<String, String> labels) {
        String hash = labels.get("pod-template-hash");
        String name = owner.name();
        return owner.is(ApiResource.REPLICA_SETS) && hash != null && name.endsWith("-" + hash)
                ? ObjectRef.of(
                        ApiResource.DEPLOYMENTS,
                        new Key(owner.key().namespace(), name.substring(0, name.length() - hash.length() - 1)))
                : owner;
    }

    private static List<String> claims(Key pod, List<Fields> volumes, boolean withNamed) {
        List<String> claims = new ArrayList<>();
        for (Fields volume : volumes) {
            if (withNamed && volume.has("persistentVolumeClaim")) {
                claims.add(volume.object("persistentVolumeClaim").text("claimName"));
            } else if (volume.has("ephemeral")) {
                claims.add(pod.name() + "-" + volume.text("name"));
            }
        }
        return claims.isEmpty() ? List.of() : List.copyOf(new LinkedHashSet<>(claims));
    }

    private static List<CsiVolume> cloudDisks(List<Fields> volumes) {
        List<CsiVolume> disks = new ArrayList<>();
        for (Fields volume : volumes) {
            CsiVolume disk = CsiKinds.cloudDisk(volume);
            if (disk != null) {
                disks.add(disk);
            }
        }
        return List.copyOf(disks);
    }

    private static List<PodSpec.DeviceClaim> deviceClaims(Fields spec, Fields status) {
        if (!spec.has("resourceClaims")) {
            return List.of();
        }
        Map<String, String> made = new HashMap<>();
        for (Fields claim : status.objects("resourceClaimStatuses")) {
            made.put(claim.text("name"), claim.text("resourceClaimName"));
        }
        return spec.objects("resourceClaims").stream()
                .filter(claim -> !"".equals(made.get(claim.text("name"))))
                .map(claim -> new PodSpec.DeviceClaim(
                        claim.text("name"),
                        claim.text("resourceClaimName", made.getOrDefault(claim.text("name"), "")),
                        claim.text("resourceClaimTemplateName")))
                .toList();
    }
}
