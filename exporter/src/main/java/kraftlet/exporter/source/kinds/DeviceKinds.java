package kraftlet.exporter.source.kinds;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.DeviceClass;
import kraftlet.exporter.model.DeviceTaintRule;
import kraftlet.exporter.model.Immutable;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.ResourceClaim;
import kraftlet.exporter.model.ResourceSlice;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Dynamic resource allocation. One schema serves v1 and the betas: v1beta1 has a request's fields beside its name, not
 * under {@code exactly}, and a device's under {@code basic}.
 */
final class DeviceKinds {
    private static final Schema SELECTORS = Schema.EMPTY.and("cel", Schema.json("expression"));
    private static final Schema OPTION = Schema.json("deviceClassName", "allocationMode", "count", "adminAccess")
            .and("selectors", SELECTORS)
            .and("tolerations", ConstraintsDecoder.TOLERATION)
            .and("capacity", Schema.EMPTY);
    private static final Schema REQUEST =
            OPTION.and("name").and("exactly", OPTION).and("firstAvailable", OPTION);
    private static final Schema ALLOCATION = Schema.EMPTY
            .and(
                    "devices",
                    Schema.EMPTY.and("results", Schema.json("driver", "pool", "device", "adminAccess", "shareID")))
            .and("nodeSelector", SelectorDecoder.NODE_SELECTOR);
    private static final Schema CLAIM = Metadata.object(Metadata.OWNED)
            .and(
                    "spec",
                    Schema.EMPTY.and(
                            "devices", Schema.EMPTY.and("requests", REQUEST).and("constraints", Schema.EMPTY)))
            .and("status", Schema.EMPTY.and("allocation", ALLOCATION).and("reservedFor", Schema.json("uid")));
    private static final Schema CLASS = Metadata.object(Metadata.LIFE)
            .and("spec", Schema.json("extendedResourceName").and("selectors", SELECTORS));
    private static final Schema REACH =
            Schema.json("nodeName", "allNodes").and("nodeSelector", SelectorDecoder.NODE_SELECTOR);
    private static final Schema DEVICE = REACH.and("attributes", "allowMultipleAllocations")
            .and("consumesCounters", Schema.EMPTY)
            .and("taints", Schema.json("key", "value", "effect"));
    private static final Schema SLICE = Metadata.object(Metadata.NAME)
            .and(
                    "spec",
                    REACH.and("driver", "perDeviceNodeSelection")
                            .and("pool", Schema.json("name", "generation", "resourceSliceCount"))
                            .and("devices", DEVICE.and("name").and("basic", DEVICE)));

    static final Schema TAINT_RULE = Metadata.object(Metadata.NAME)
            .and(
                    "spec",
                    Schema.EMPTY
                            .and(
                                    "deviceSelector",
                                    Schema.json("driver", "pool", "device", "deviceClassName")
                                            .and("selectors", Schema.EMPTY))
                            .and("taint", Schema.json("key", "value", "effect")));

    static final List<KindReader> ALL = Stream.of(
                    KindReader.json(ApiResource.RESOURCE_CLAIMS, CLAIM, DeviceKinds::claim),
                    KindReader.json(ApiResource.DEVICE_CLASSES, CLASS, DeviceKinds::deviceClass),
                    KindReader.json(ApiResource.RESOURCE_SLICES, SLICE, DeviceKinds::slice))
            .map(kind -> kind.orVersions("v1beta2", "v1beta1"))
            .toList();

    private DeviceKinds() {}

    private static ResourceClaim claim(Key key, Fields object, Pool pool) {
        Fields metadata = object.object("metadata");
        Fields devices = object.object("spec").object("devices");
        Fields status = object.object("status");
        return new ResourceClaim(
                key,
                Uid.of(metadata.text("uid")),
                Metadata.owner(key, metadata, pool),
                metadata.time("deletionTimestamp") != null,
                pool.share(devices.each("requests", DeviceKinds::request)),
                !devices.objects("constraints").isEmpty(),
                status.has("allocation") ? allocation(status.object("allocation"), pool) : null,
                status.each("reservedFor", consumer -> Uid.of(consumer.text("uid"))));
    }

    private static ResourceClaim.Request request(Fields request) {
        List<ResourceClaim.Option> options = request.each("firstAvailable", DeviceKinds::option);
        return new ResourceClaim.Request(
                request.text("name"),
                options.isEmpty()
                        ? List.of(option(request.has("exactly") ? request.object("exactly") : request))
                        : options);
    }

    private static ResourceClaim.Option option(Fields option) {
        return new ResourceClaim.Option(
                option.text("deviceClassName"),
                option.text("allocationMode").equals("All"),
                (int) Math.min(Integer.MAX_VALUE, Math.max(1, option.number("count", 1))),
                selectors(option),
                option.each("tolerations", ConstraintsDecoder::toleration),
                option.flag("adminAccess"),
                option.has("capacity"));
    }

    private static List<String> selectors(Fields parent) {
        return parent.each("selectors", selector -> selector.object("cel").text("expression"));
    }

    private static ResourceClaim.Allocation allocation(Fields allocation, Pool pool) {
        return new ResourceClaim.Allocation(
                allocation
                        .object("devices")
                        .each(
                                "results",
                                result -> new ResourceClaim.AllocatedDevice(
                                        pool.share(result.text("driver")),
                                        pool.share(result.text("pool")),
                                        pool.share(result.text("device")),
                                        !result.flag("adminAccess") && !result.has("shareID"))),
                pool.share(SelectorDecoder.nodeAffinity(allocation, "nodeSelector", true)));
    }

    private static DeviceClass deviceClass(Key key, Fields object, Pool pool) {
        Fields spec = object.object("spec");
        return new DeviceClass(
                key,
                object.object("metadata").time("creationTimestamp"),
                selectors(spec),
                pool.share(spec.text("extendedResourceName")));
    }

    static DeviceTaintRule taintRule(Key key, Fields object, Pool pool) {
        Fields spec = object.object("spec");
        Fields selector = spec.object("deviceSelector");
        return new DeviceTaintRule(
                key,
                spec.has("deviceSelector"),
                pool.share(selector.text("driver")),
                selector.text("pool"),
                selector.text("device"),
                selector.has("deviceClassName")
                        || !selector.objects("selectors").isEmpty(),
                pool.share(ClusterKinds.taint(spec.object("taint"))));
    }

    private static ResourceSlice slice(Key key, Fields object, Pool pool) {
        Fields spec = object.object("spec");
        Fields devicePool = spec.object("pool");
        NodeAffinity nodes = spec.flag("perDeviceNodeSelection") ? null : reach(spec);
        return new ResourceSlice(
                key,
                pool.share(spec.text("driver")),
                pool.share(devicePool.text("name")),
                devicePool.number("generation", 0),
                devicePool.integer("resourceSliceCount", 1),
                pool.share(spec.text("nodeName")),
                spec.each("devices", device -> device(device, nodes, pool)));
    }

    private static ResourceSlice.Device device(Fields named, @Nullable NodeAffinity slicesNodes, Pool pool) {
        Fields device = named.has("basic") ? named.object("basic") : named;
        return new ResourceSlice.Device(
                pool.share(named.text("name")),
                slicesNodes != null ? slicesNodes : pool.share(reach(device)),
                attributes(device.object("attributes"), pool),
                device.each("taints", ClusterKinds::taint),
                device.flag("allowMultipleAllocations"),
                !device.objects("consumesCounters").isEmpty());
    }

    private static NodeAffinity reach(Fields parent) {
        String node = parent.text("nodeName");
        if (!node.isEmpty()) {
            Selector named = new Selector(List.of(Requirement.equal(NodeAffinity.NAME_FIELD, node)));
            return new NodeAffinity(List.of(new NodeAffinity.Term(Selector.EVERYTHING, named)));
        }
        return parent.flag("allNodes") || parent.has("nodeSelector")
                ? SelectorDecoder.nodeAffinity(parent, "nodeSelector", true)
                : new NodeAffinity(List.of());
    }

    private static Map<String, Object> attributes(Fields attributes, Pool pool) {
        Map<String, Object> values = new HashMap<>();
        for (String name : attributes.keys()) {
            Fields attribute = attributes.object(name);
            if (attribute.has("string")) {
                values.put(pool.share(name), pool.share(attribute.text("string")));
            } else if (attribute.has("int")) {
                values.put(pool.share(name), attribute.number("int", 0));
            } else if (attribute.has("bool")) {
                values.put(pool.share(name), attribute.flag("bool"));
            }
        }
        return pool.share(Immutable.map(values));
    }
}
