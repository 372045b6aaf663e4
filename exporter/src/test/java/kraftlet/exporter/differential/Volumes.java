package kraftlet.exporter.differential;

import static kraftlet.exporter.differential.Case.expressions;
import static kraftlet.exporter.differential.Case.labels;
import static kraftlet.exporter.differential.Case.nameOf;
import static kraftlet.exporter.differential.Case.object;

import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Claims, volumes and storage classes, in the states that the volume controller leaves them in. */
final class Volumes {
    private static final String ZONE = "topology.kubernetes.io/zone";
    private static final String BETA_ZONE = "failure-domain.beta.kubernetes.io/zone";
    private static final String REGION = "topology.kubernetes.io/region";

    private final Case c;
    private final Dice dice;
    private int volumes;

    Volumes(Case c) {
        this.c = c;
        dice = c.dice;
    }

    static void add(Case c) {
        if (c.firstTime("volumes")) {
            new Volumes(c).add();
        }
    }

    static ObjectNode claimSpec(String className) {
        return object(
                "storageClassName",
                className,
                "accessModes",
                List.of("ReadWriteOnce"),
                "resources",
                object("requests", object("storage", "1Gi")));
    }

    private void add() {
        for (ObjectNode node : c.nodes) {
            labels(node)
                    .setAll(object(
                            ZONE, dice.oneOf("a", "a", "b", null),
                            BETA_ZONE, dice.maybe(15, () -> dice.oneOf("a", "b")),
                            REGION, dice.maybe(25, () -> "west")));
        }
        switch (dice.between(0, 11)) {
            case 0 -> missing();
            case 1 -> immediate();
            case 2, 3, 4, 5 -> bound();
            case 6, 7, 8 -> fromStaticVolumes();
            case 9, 10 -> provisioned();
            default -> {
                bound();
                provisioned();
            }
        }
    }

    private void missing() {
        c.features.add(Feature.MISSING_CLAIM);
        ObjectNode claim = claim(null);
        bind(claim, volume(null));
        // The right name in the wrong namespace.
        claim.withObject("/metadata").put("namespace", c.otherNamespace());
    }

    private void immediate() {
        c.features.add(Feature.UNBOUND_IMMEDIATE_CLAIM);
        String className = dice.oneOf("", null, "no-such-class", storageClass("Immediate", "csi.example.com", null));
        claim(className);
    }

    private void bound() {
        ObjectNode claim = claim(dice.oneOf("", "deleted-class"));
        ObjectNode volume = volume(null);
        bind(claim, volume);
        if (c.uses(Feature.BOUND_WITH_NODE_AFFINITY, 55)) {
            pin(volume);
        }
        if (c.uses(Feature.BOUND_WITH_ZONE_LABEL, 50)) {
            labels(volume).put(dice.oneOf(ZONE, ZONE, BETA_ZONE), dice.oneOf("a", "b", "a__b", "b__c", "", "b____c"));
            labels(volume).setAll(object(REGION, dice.maybe(20, () -> dice.oneOf("west", "east"))));
        }
        if (c.uses(Feature.READ_WRITE_ONCE_POD, 25)) {
            share(claim);
        }
        switch (dice.between(0, 24)) {
            case 0 -> claim.withObject("/status").put("phase", "Lost");
            case 1 -> terminate(claim);
            case 2 -> claim.withObject("/spec").put("volumeName", "gone");
            case 3 -> claim.without("status").withObject("/metadata").remove("annotations");
            case 4, 5, 6 -> {
                c.features.add(Feature.BOUND_WITHOUT_ANNOTATION);
                claim.withObject("/metadata").remove("annotations");
            }
            default -> {}
        }
    }

    /** Another pod mounts the claim, or one of the same name in its own namespace. */
    private void share(ObjectNode claim) {
        claim.withObject("/spec")
                .putArray("accessModes")
                .add(dice.oneOf("ReadWriteOncePod", "ReadWriteOncePod", "ReadWriteOnce"));
        c.resident(dice.among(c.nodes))
                .withArray("/spec/volumes")
                .add(object("name", "data", "persistentVolumeClaim", object("claimName", nameOf(claim))));
    }

    private void fromStaticVolumes() {
        c.features.add(Feature.STATIC_VOLUME);
        String className = storageClass("WaitForFirstConsumer", "kubernetes.io/no-provisioner", null);
        // Two claims compete for the same volumes.
        List<ObjectNode> claims = dice.list(1, dice.oneOf(1, 2), () -> claim(className));
        for (ObjectNode claim : claims) {
            claim.withObject("/spec/resources/requests").put("storage", dice.oneOf("1Gi", "1Gi", "2Gi"));
            claim.withObject("/spec")
                    .setAll(object("selector", dice.maybe(15, () -> object("matchLabels", object("tier", "fast")))));
        }
        for (ObjectNode volume : dice.list(1, 3, () -> volume(className))) {
            offer(volume, dice.among(claims));
        }
    }

    /** A free volume, often with one thing that may rule it out. */
    private void offer(ObjectNode volume, ObjectNode claim) {
        ObjectNode spec = volume.withObject("/spec");
        spec.withObject("/capacity").put("storage", dice.oneOf("1Gi", "2Gi", "3Gi"));
        labels(volume).put("tier", dice.oneOf("fast", "slow"));
        volume.withObject("/status").put("phase", "Available");
        if (dice.chance(60)) {
            pin(volume);
        }
        switch (dice.between(0, 17)) {
            case 0 -> spec.withObject("/capacity").put("storage", "1G");
            case 1 -> spec.putArray("accessModes").add("ReadOnlyMany");
            case 2 -> spec.put("volumeMode", "Block");
            case 3 -> spec.put("storageClassName", "another-class");
            case 4 -> spec.put("volumeAttributesClassName", "gold");
            case 5 -> volume.withObject("/status").put("phase", dice.oneOf("Released", "Pending"));
            case 6 -> terminate(volume);
            case 7 -> spec.set("claimRef", object("namespace", c.name, "name", "another-claim"));
            case 8, 9 -> reserve(spec, nameOf(claim));
            default -> {}
        }
    }

    /** Of two volumes reserved for one claim the scheduler tries only one, chosen by chance; so a claim gets no second. */
    private void reserve(ObjectNode volumeSpec, String claim) {
        if (c.firstTime("volume reserved for " + claim)) {
            volumeSpec.set(
                    "claimRef", object("namespace", c.name, "name", claim, "uid", dice.oneOf(null, null, "former")));
        }
    }

    private void provisioned() {
        List<ObjectNode> topologies = c.maybe(
                Feature.ALLOWED_TOPOLOGIES,
                80,
                () -> List.of(object(
                        "matchLabelExpressions",
                        List.of(object("key", dice.oneOf(ZONE, c.zoneKey()), "values", dice.few("a", "b", "c"))))));
        String className = storageClass("WaitForFirstConsumer", "csi.example.com", topologies);
        ObjectNode claim = claim(className);
        ObjectNode annotations = claim.withObject("/metadata/annotations");
        if (dice.chance(20)) {
            annotations.put("volume.kubernetes.io/selected-node", dice.chance(70) ? c.anyNodeName() : "gone");
        }
        if (dice.chance(15)) {
            claim.withObject("/spec").remove("storageClassName");
            annotations.put("volume.beta.kubernetes.io/storage-class", className);
        }
        if (dice.chance(30)) {
            offer(volume(className), claim);
        }
    }

    String storageClass(String bindingMode, String provisioner, List<ObjectNode> topologies) {
        String name = c.name + "-class";
        c.add("storage.k8s.io/v1", "StorageClass", name)
                .setAll(object(
                        "provisioner", provisioner, "volumeBindingMode", bindingMode, "allowedTopologies", topologies));
        return name;
    }

    /** A claim that the pod mounts. */
    ObjectNode claim(String className) {
        String mount = "data-" + c.subject.at("/spec/volumes").size();
        ObjectNode spec = claimSpec(className);
        boolean ephemeral = c.uses(Feature.EPHEMERAL_VOLUME, 15);
        ObjectNode claim = c.add("v1", "PersistentVolumeClaim", ephemeral ? Case.SUBJECT + "-" + mount : mount);
        claim.set("spec", spec).withObject("/metadata").put("namespace", c.name);
        ObjectNode source = c.subject.withArray("/spec/volumes").addObject().put("name", mount);
        if (ephemeral) {
            source.set("ephemeral", object("volumeClaimTemplate", object("spec", spec)));
            claim.withArray("/metadata/ownerReferences")
                    .add(object("apiVersion", "v1", "kind", "Pod", "name", Case.SUBJECT, "controller", true));
        } else {
            source.set("persistentVolumeClaim", object("claimName", mount));
        }
        return claim;
    }

    ObjectNode volume(String className) {
        String name = c.name + "-v" + volumes++;
        return c.add("v1", "PersistentVolume", name)
                .set(
                        "spec",
                        object(
                                "storageClassName", className,
                                "capacity", object("storage", "1Gi"),
                                "accessModes", List.of("ReadWriteOnce", "ReadOnlyMany"),
                                "csi", object("driver", "csi.example.com", "volumeHandle", name)));
    }

    void bind(ObjectNode claim, ObjectNode volume) {
        claim.withObject("/spec").put("volumeName", nameOf(volume));
        claim.withObject("/metadata/annotations").put("pv.kubernetes.io/bind-completed", "yes");
        claim.withObject("/status").put("phase", "Bound");
        volume.withObject("/spec")
                .set("claimRef", object("namespace", claim.at("/metadata/namespace"), "name", nameOf(claim)));
        volume.withObject("/status").put("phase", "Bound");
    }

    private void pin(ObjectNode volume) {
        volume.withObject("/spec/nodeAffinity")
                .set("required", object("nodeSelectorTerms", dice.list(1, dice.oneOf(1, 2), this::term)));
    }

    private ObjectNode term() {
        List<String> node = List.of(dice.chance(65) ? c.anyNodeName() : "gone");
        return switch (dice.between(0, 9)) {
            case 0 -> object("matchFields", List.of(object("key", "metadata.name", "operator", "In", "values", node)));
            case 1, 2, 3, 4 -> expressions(object("key", "kubernetes.io/hostname", "operator", "In", "values", node));
            default ->
                expressions(object(
                        "key", ZONE, "operator", dice.oneOf("In", "In", "NotIn"), "values", dice.few("a", "b", "c")));
        };
    }

    private static void terminate(ObjectNode object) {
        object.withObject("/metadata")
                .put("deletionTimestamp", Case.TERMINATING)
                .putArray("finalizers")
                .add("example.com/hold");
    }
}
