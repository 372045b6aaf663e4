package kraftlet.exporter.source.kinds;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.CsiDriver;
import kraftlet.exporter.model.CsiNode;
import kraftlet.exporter.model.CsiVolume;
import kraftlet.exporter.model.Immutable;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.StorageCapacity;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;
import org.jspecify.annotations.Nullable;

/** What CSI drivers publish, and the volumes that count against their limits. */
final class CsiKinds {
    /** An in-tree cloud disk: its field in a volume source, the field that identifies it, and the driver that took over. */
    private record Migrated(int number, String source, int idNumber, String id, String driver) {}

    private static final List<Migrated> MIGRATED = List.of(
            new Migrated(3, "gcePersistentDisk", 1, "pdName", "pd.csi.storage.gke.io"),
            new Migrated(4, "awsElasticBlockStore", 1, "volumeID", "ebs.csi.aws.com"),
            new Migrated(13, "cinder", 1, "volumeID", "cinder.csi.openstack.org"),
            new Migrated(22, "azureDisk", 2, "diskURI", "disk.csi.azure.com"),
            new Migrated(24, "portworxVolume", 1, "volumeID", "pxd.portworx.com"));

    private static final Schema NODE = Metadata.object(Metadata.NAME)
            .and("spec", Schema.EMPTY.and("drivers", Schema.json("name").and("allocatable", Schema.json("count"))));
    private static final Schema DRIVER =
            Metadata.object(Metadata.NAME).and("spec", Schema.json("storageCapacity", "preventPodSchedulingIfMissing"));
    private static final Schema CAPACITY = Metadata.object(Metadata.NAME)
            .and("storageClassName", "capacity", "maximumVolumeSize")
            .and("nodeTopology", SelectorDecoder.LABEL_SELECTOR);

    static final List<KindReader> ALL = List.of(
            KindReader.json(ApiResource.CSI_NODES, NODE, CsiKinds::node),
            KindReader.json(
                    ApiResource.CSI_DRIVERS,
                    DRIVER,
                    (key, object, pool) -> new CsiDriver(
                            key,
                            object.object("spec").flag("storageCapacity"),
                            object.object("spec").flag("preventPodSchedulingIfMissing"))),
            KindReader.json(ApiResource.STORAGE_CAPACITIES, CAPACITY, CsiKinds::capacity));

    private CsiKinds() {}

    /** Adds the in-tree cloud disks to a volume source, with the numbers that they have in a pod. */
    static Schema withCloudDisks(Schema source) {
        Schema schema = source;
        for (Migrated disk : MIGRATED) {
            schema = schema.object(disk.number, disk.source, Schema.EMPTY.text(disk.idNumber, disk.id));
        }
        return schema;
    }

    static @Nullable CsiVolume cloudDisk(Fields source) {
        for (Migrated disk : MIGRATED) {
            if (source.has(disk.source)) {
                return new CsiVolume(disk.driver, source.object(disk.source).text(disk.id));
            }
        }
        return null;
    }

    private static CsiNode node(Key key, Fields object, Pool pool) {
        List<String> drivers = new ArrayList<>();
        Map<String, Integer> limits = new HashMap<>();
        for (Fields driver : object.object("spec").objects("drivers")) {
            drivers.add(driver.text("name"));
            if (driver.object("allocatable").has("count")) {
                limits.put(driver.text("name"), driver.object("allocatable").integer("count", 0));
            }
        }
        return new CsiNode(key, pool.share(Immutable.set(drivers)), pool.share(Immutable.map(limits)));
    }

    private static StorageCapacity capacity(Key key, Fields object, Pool pool) {
        BigDecimal largest = object.quantity(object.has("maximumVolumeSize") ? "maximumVolumeSize" : "capacity");
        return new StorageCapacity(
                key,
                pool.share(object.text("storageClassName")),
                pool.share(SelectorDecoder.labelSelector(object, "nodeTopology")),
                largest == null ? -1 : Quantity.amount("storage", largest));
    }
}
