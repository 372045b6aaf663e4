package kraftlet.exporter.source.manifest;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.Digests;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.PodTemplate;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.edits.TemplateDigests;
import kraftlet.exporter.source.kinds.Kinds;

/** Sorts a manifest's objects into workloads, and what stands beside them. */
public final class ManifestDecoder {
    /** The kinds that must have a pod. Any other counts as a workload if it has a pod template in the usual place. */
    private static final Set<String> WORKLOADS = Set.of(
            "Pod",
            "PodTemplate",
            "Deployment",
            "ReplicaSet",
            "ReplicationController",
            "StatefulSet",
            "DaemonSet",
            "Job",
            "CronJob");

    private static final Set<String> BUILT_IN_VERSIONS = Set.of("", "v1", "apps/v1", "batch/v1");
    private static final Set<ApiResource> POLICIES = EnumSet.of(
            ApiResource.NAMESPACES,
            ApiResource.QUOTAS,
            ApiResource.LIMIT_RANGES,
            ApiResource.SERVICE_ACCOUNTS,
            ApiResource.PRIORITY_CLASSES,
            ApiResource.RUNTIME_CLASSES,
            ApiResource.MUTATING_WEBHOOKS,
            ApiResource.VALIDATING_WEBHOOKS);
    private static final int MOST_OBJECTS = 5000;

    private final String namespace;
    private final Pool pool = new Pool();
    private final Map<ObjectRef, PodTemplate> workloads = new LinkedHashMap<>();
    private final Map<Key, Manifest.InstanceTemplate> instances = new LinkedHashMap<>();
    private final Map<Key, Claim> claims = new LinkedHashMap<>();
    private final Map<ApiResource, List<ClusterObject>> policies = new EnumMap<>(ApiResource.class);
    private final Map<ObjectRef, PodTemplate.Scale> autoscalers = new LinkedHashMap<>();
    private final List<Manifest.Item> objects = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private boolean isSketch;

    /** @param namespace that of the objects that name none */
    public ManifestDecoder(String namespace) {
        this.namespace = namespace;
    }

    /** Takes an object of any kind, as {@link ObjectTrees} read it. One that cannot be used is a {@link BadInputException} that names it. */
    public void add(String apiVersion, String kind, Fields object) {
        if (objects.size() >= MOST_OBJECTS) {
            throw new BadInputException("the manifest has more than the limit of " + MOST_OBJECTS + " objects");
        }
        String what = Text.clip(kind, 63);
        try {
            Fields metadata = object.object("metadata");
            // Objects with no name of their own are all made, however alike they are.
            String name = text(metadata, "name", text(metadata, "generateName", "unnamed-") + (objects.size() + 1));
            Key key = new Key(Text.clip(text(metadata, "namespace", namespace), 63), Text.clip(name, 253));
            what += " " + key;
            List<KnownFields.Part> parts = KnownFields.check(apiVersion, kind, object.values());
            if (parts.isEmpty() && TemplateDecoder.hasTemplate(object, kind)) {
                TemplateDecoder.checkContainers(object, kind);
            }
            ObjectTrees.asText(object.values());
            Manifest.Item item = new Manifest.Item(
                    Text.clip(apiVersion, 253),
                    Text.clip(kind, 63),
                    key,
                    kind.equals("Service") && !parts.isEmpty() ? ofService(object.object("spec")) : Map.of());
            objects.add(item);
            Optional<String> omitted = Omissions.first(apiVersion, parts);
            add(item, object, omitted.isPresent());
            ObjectRules.check(apiVersion, kind, parts);
            if (omitted.isPresent() && !isSketch) {
                isSketch = true;
                note("The manifest is taken as a sketch: kubectl would refuse it, since " + what + " has no "
                        + omitted.get() + ".");
            }
        } catch (BadInputException e) {
            throw new BadInputException(what + ": " + e.getMessage(), e);
        }
    }

    private void add(Manifest.Item item, Fields object, boolean incomplete) {
        String kind = item.kind();
        Key key = item.key();

        ApiResource resource = ApiResource.of(item.apiVersion(), kind);
        if (resource == ApiResource.CLAIMS) {
            claims.put(key, TemplateDecoder.claim(key, object, pool));
        } else if (resource != null && POLICIES.contains(resource)) {
            policies.computeIfAbsent(resource, unused -> new ArrayList<>())
                    .add(Kinds.of(resource)
                            .decode(resource.isNamespaced() ? key : Key.of(key.name()), withoutStatus(object), pool));
        } else if (resource == ApiResource.INSTANCES) {
            note(kind + " " + key + " has no pod template; ask about an instance by its size");
        } else if (kind.equals("Workload")
                && (item.apiVersion().isEmpty() || item.apiVersion().startsWith(ApiResource.INSTANCES.group() + "/"))) {
            instances.put(key, instances(key, object.object("spec")));
        } else if (kind.equals("HorizontalPodAutoscaler")) {
            autoscaler(key, object.object("spec"), "minReplicas", "maxReplicas", 1);
        } else if (kind.equals("ScaledObject") && item.apiVersion().startsWith("keda.sh/")) {
            autoscaler(key, object.object("spec"), "minReplicaCount", "maxReplicaCount", 0);
        } else if ((BUILT_IN_VERSIONS.contains(item.apiVersion()) && WORKLOADS.contains(kind))
                || TemplateDecoder.hasTemplate(object, kind)) {
            Digests digests = incomplete
                            || resource == null
                            || resource == ApiResource.REPLICA_SETS
                            || !PodController.RESOURCES.contains(resource)
                    ? Digests.UNKNOWN
                    : TemplateDigests.decode(resource, object.object("spec"));
            workloads.put(new ObjectRef(kind, key), new TemplateDecoder(kind, key, object, pool).decode(digests));
        }
    }

    /** For a field that is read before its type is checked. */
    private static String text(Fields object, String field, String fallback) {
        return object.values().get(field) instanceof ObjectTrees.Bare bare ? bare.text() : object.text(field, fallback);
    }

    /** A load balancer has a node port for each of its ports too, unless it says otherwise. */
    private static Map<String, Integer> ofService(Fields spec) {
        List<Fields> ports = spec.objects("ports");
        boolean allocates = !spec.has("allocateLoadBalancerNodePorts") || spec.flag("allocateLoadBalancerNodePorts");
        return switch (spec.text("type")) {
            case "NodePort" -> Map.of("services.nodeports", ports.size());
            case "LoadBalancer" ->
                Map.of("services.loadbalancers", 1, "services.nodeports", (int) ports.stream()
                        .filter(port -> allocates || port.integer("nodePort", 0) != 0)
                        .count());
            default -> Map.of();
        };
    }

    /** The API server ignores the status of an object that is applied. */
    static Fields withoutStatus(Fields object) {
        Map<?, ?> values = new HashMap<>(object.values());
        values.remove("status");
        return new Fields(values);
    }

    private void autoscaler(Key key, Fields spec, String least, String most, int byDefault) {
        Fields target = spec.object("scaleTargetRef");
        autoscalers.put(
                new ObjectRef(
                        Text.clip(target.text("kind", ApiResource.DEPLOYMENTS.kind()), 63),
                        new Key(key.namespace(), Text.clip(target.text("name"), 253))),
                new PodTemplate.Scale(
                        null,
                        TemplateDecoder.count(spec, least, byDefault),
                        TemplateDecoder.count(spec, most, Integer.MAX_VALUE)));
    }

    private static Manifest.InstanceTemplate instances(Key key, Fields spec) {
        Fields runtime = spec.object("template").object("spec").object("runtime");
        if (runtime.has("virtualMachine")) {
            throw runtime.bad("virtualMachine", "only a sandbox runs as a pod, so only its room can be judged");
        }
        String size = runtime.object("resources").text("instanceType");
        if (size.isEmpty()) {
            throw runtime.object("resources").bad("instanceType", "is missing");
        }
        int largest = spec.objects("placements").stream()
                .mapToInt(placement -> {
                    Fields scale = placement.object("scaleSettings");
                    if (!scale.has("minReplicas")) {
                        throw scale.bad("minReplicas", "is missing");
                    }
                    return TemplateDecoder.count(scale, "minReplicas", 1);
                })
                .max()
                .orElseThrow(() -> spec.bad("placements", "is missing"));
        return new Manifest.InstanceTemplate(key, Text.clip(runtime.text("class"), 63), Text.clip(size, 253), largest);
    }

    /** Each workload with its autoscaler, wherever in the file that stands. */
    public Manifest finish() {
        autoscalers.forEach((target, bounds) -> {
            PodTemplate workload = workloads.get(target);
            if (workload == null) {
                note("An autoscaler scales " + target + ", which is not in the manifest, so its pods are not counted.");
            } else {
                workloads.put(
                        target,
                        new PodTemplate(
                                workload.kind(),
                                workload.pod(),
                                new PodTemplate.Scale(workload.scale().stated(), bounds.least(), bounds.most()),
                                workload.update(),
                                workload.claimTemplates(),
                                workload.digests()));
            }
        });
        return new Manifest(
                List.copyOf(workloads.values()),
                List.copyOf(instances.values()),
                List.copyOf(claims.values()),
                policies,
                List.copyOf(objects),
                List.copyOf(notes));
    }

    private void note(String note) {
        notes.add(Text.printable(note));
    }
}
