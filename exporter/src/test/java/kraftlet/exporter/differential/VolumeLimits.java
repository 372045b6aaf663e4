package kraftlet.exporter.differential;

import static kraftlet.exporter.differential.Case.nameOf;
import static kraftlet.exporter.differential.Case.object;

import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** What CSI drivers limit: the volumes attached to a node, and the room for new ones. */
final class VolumeLimits {
    private final Case c;
    private final Dice dice;
    private final Volumes volumes;

    private VolumeLimits(Case c) {
        this.c = c;
        dice = c.dice;
        volumes = new Volumes(c);
    }

    static void attachments(Case c) {
        if (c.firstTime("volumes")) {
            new VolumeLimits(c).limitAttachments();
        }
    }

    static void capacity(Case c) {
        if (c.firstTime("volumes")) {
            new VolumeLimits(c).limitCapacity();
        }
    }

    /** Residents hold volumes, bound or not, and the pod wants one or two more, or one of theirs. */
    private void limitAttachments() {
        c.features.add(Feature.ATTACH_LIMIT);
        String className = volumes.storageClass("WaitForFirstConsumer", "csi.example.com", null);
        List<ObjectNode> claims = dice.list(1, 2, () -> volumes.claim(className));
        claims.stream()
                .filter(claim -> dice.chance(50))
                .forEach(claim -> volumes.bind(claim, volumes.volume(className)));
        for (ObjectNode node : c.nodes) {
            ObjectNode driver = object(
                    "name",
                    dice.chance(90) ? "csi.example.com" : "other.example.com",
                    "nodeID",
                    nameOf(node),
                    "allocatable",
                    dice.maybe(90, () -> object("count", dice.between(1, 2))));
            c.add("storage.k8s.io/v1", "CSINode", nameOf(node)).set("spec", object("drivers", List.of(driver)));
            for (int count = dice.between(1, 2); count > 0; count--) {
                ObjectNode resident = c.resident(node);
                String claim = c.uses(Feature.SHARED_ATTACHMENT, 25)
                                && !nameOf(claims.get(0)).startsWith(Case.SUBJECT)
                        ? nameOf(claims.get(0))
                        : claimOf(resident, className);
                resident.withArray("/spec/volumes")
                        .add(object("name", "data", "persistentVolumeClaim", object("claimName", claim)));
            }
        }
    }

    private String claimOf(ObjectNode resident, String className) {
        ObjectNode claim =
                c.add("v1", "PersistentVolumeClaim", nameOf(resident)).set("spec", Volumes.claimSpec(className));
        claim.withObject("/metadata").set("namespace", resident.at("/metadata/namespace"));
        if (dice.chance(70)) {
            volumes.bind(claim, volumes.volume(className));
        }
        return nameOf(claim);
    }

    /** The class's driver reports its room by node or by zone, or not at all. */
    private void limitCapacity() {
        c.features.add(Feature.STORAGE_CAPACITY);
        String driver = c.name + "-driver.example.com";
        String className = volumes.storageClass("WaitForFirstConsumer", driver, null);
        c.add("storage.k8s.io/v1", "CSIDriver", driver).set("spec", object("storageCapacity", dice.chance(90)));
        volumes.claim(className).withObject("/spec/resources/requests").put("storage", "2Gi");
        for (int count = dice.between(0, 3); count > 0; count--) {
            ObjectNode place = dice.oneOf(
                    object("matchLabels", object(c.hostKey(), c.anyNodeName())),
                    object("matchLabels", object(c.zoneKey(), dice.oneOf("a", "b"))),
                    object(),
                    null);
            c.add("storage.k8s.io/v1", "CSIStorageCapacity", "room-" + count)
                    .setAll(object(
                            "storageClassName",
                            dice.chance(90) ? className : "another-class",
                            "nodeTopology",
                            place,
                            "capacity",
                            dice.oneOf("1Gi", "2Gi", "2G", "9Gi", null),
                            "maximumVolumeSize",
                            c.maybe(Feature.MAXIMUM_VOLUME_SIZE, 35, () -> dice.oneOf("1Gi", "2Gi"))))
                    .withObject("/metadata")
                    .put("namespace", c.name);
        }
    }
}
