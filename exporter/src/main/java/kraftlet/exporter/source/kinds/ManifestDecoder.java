package kraftlet.exporter.source.kinds;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodTemplate;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;

/** Turns the objects of a manifest into the pods that the API server and the controllers would make of them. */
public final class ManifestDecoder {
    private static final KindReader CLAIM = Kinds.of(ApiResource.CLAIMS);
    private static final Schema METADATA = Schema.json("name", "generateName", "namespace", "labels");
    private static final Schema POD_SPEC = PodKind.SPEC.union(Schema.json("runtimeClassName")
            .and("volumes", Schema.EMPTY.and("ephemeral", Schema.EMPTY.and("volumeClaimTemplate", CLAIM.schema()))));
    private static final Schema TEMPLATE =
            Schema.EMPTY.and("metadata", METADATA).and("spec", POD_SPEC);
    private static final Schema WORKLOAD_SPEC = Schema.json("replicas", "parallelism", "completions")
            .and("template", TEMPLATE)
            .and("volumeClaimTemplates", CLAIM.schema());

    public static final Schema SCHEMA = Schema.json("apiVersion", "kind")
            .and("template", TEMPLATE)
            .and("spec", WORKLOAD_SPEC.and("jobTemplate", Schema.EMPTY.and("spec", WORKLOAD_SPEC)))
            .union(TEMPLATE)
            .union(CLAIM.schema());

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

    /** Stands for the hash of a template that no running pod has yet. */
    private static final String NEW_REVISION = "new";

    private final Pool pool = new Pool();
    private final List<PodTemplate> workloads = new ArrayList<>();
    private final Map<Key, Claim> claims = new HashMap<>();
    private final List<String> notes = new ArrayList<>();

    /** Takes an object of any kind. One that cannot be used is a {@link BadInputException} that names it. */
    public void add(String apiVersion, String kind, Fields fields) {
        Fields object = fields.as(SCHEMA);
        boolean builtIn = BUILT_IN_VERSIONS.contains(apiVersion) && WORKLOADS.contains(kind);
        ApiResource resource = ApiResource.of(apiVersion, kind);
        if (!builtIn
                && !hasTemplate(object, kind)
                && resource != ApiResource.CLAIMS
                && resource != ApiResource.INSTANCES) {
            return;
        }
        String what = Text.clip(kind, 63);
        try {
            Fields metadata = object.object("metadata");
            Key key = new Key(
                    Text.clip(metadata.text("namespace", "default"), 63),
                    Text.clip(metadata.text("name", metadata.text("generateName", "unnamed")), 253));
            what += " " + key;
            if (resource == ApiResource.CLAIMS) {
                claims.put(key, (Claim) CLAIM.decode(key, object, pool));
            } else if (resource == ApiResource.INSTANCES) {
                note(what + " has no pod template; ask about an instance by its size");
            } else {
                workloads.add(workload(Text.clip(kind, 63), key, object));
            }
        } catch (BadInputException e) {
            throw new BadInputException(what + ": " + e.getMessage(), e);
        }
    }

    /** Each workload with the claims beside it that it mounts, wherever in the file they stand. */
    public Manifest finish() {
        List<PodTemplate> all = new ArrayList<>();
        for (PodTemplate workload : workloads) {
            Pod pod = workload.pod();
            List<Claim> mounted = pod.claims().stream()
                    .map(name -> claims.get(new Key(pod.namespace(), name)))
                    .filter(Objects::nonNull)
                    .toList();
            all.add(new PodTemplate(workload.kind(), pod, workload.replicas(), workload.claimTemplates(), mounted));
        }
        return new Manifest(List.copyOf(all), List.copyOf(notes));
    }

    private static boolean hasTemplate(Fields object, String kind) {
        try {
            return template(object, kind).object("spec").has("containers");
        } catch (BadInputException somethingElseOfThatName) {
            return false;
        }
    }

    private static Fields workloadSpec(Fields object) {
        Fields spec = object.object("spec");
        return spec.has("jobTemplate") ? spec.object("jobTemplate").object("spec") : spec;
    }

    private static Fields template(Fields object, String kind) {
        return switch (kind) {
            case "Pod" -> object;
            case "PodTemplate" -> object.object("template");
            default -> workloadSpec(object).object("template");
        };
    }

    private PodTemplate workload(String kind, Key key, Fields object) {
        Fields template = template(object, kind);
        Fields spec = template.object("spec");
        check(spec);
        if (spec.has("runtimeClassName") && !spec.has("overhead")) {
            note(kind + " " + key
                    + " names a RuntimeClass, whose overhead, node selector and tolerations are not counted");
        }
        Map<String, String> labels = template.object("metadata").textMap("labels");
        labels.putAll(controllersLabels(kind, key.name()));
        List<?> owners = kind.equals("Pod")
                ? List.of()
                : List.of(Map.of("kind", kind, "name", key.name(), "controller", "true"));
        Pod pod = (Pod) PodKind.KIND.decode(
                key,
                new Fields(Map.of("metadata", Map.of("labels", labels, "ownerReferences", owners), "spec", spec)),
                pool);

        Fields workload = workloadSpec(object);
        Map<String, Claim> perCopy = new LinkedHashMap<>();
        for (Fields claim : workload.objects("volumeClaimTemplates")) {
            String volume = claim.object("metadata").text("name");
            perCopy.put(volume, claim(new Key(key.namespace(), volume + "-" + key.name()), claim));
        }
        Set<String> mounted = new LinkedHashSet<>();
        for (Fields volume : spec.objects("volumes")) {
            String name = volume.text("name");
            // A StatefulSet's claim template takes the place of a volume of its name.
            if (volume.has("ephemeral") && !perCopy.containsKey(name)) {
                perCopy.put(
                        name,
                        claim(
                                new Key(key.namespace(), key.name() + "-" + name),
                                volume.object("ephemeral").object("volumeClaimTemplate")));
            } else if (volume.has("persistentVolumeClaim") && !perCopy.containsKey(name)) {
                mounted.add(volume.object("persistentVolumeClaim").text("claimName"));
            }
        }
        perCopy.values().forEach(claim -> mounted.add(claim.name()));
        return new PodTemplate(
                kind,
                pod.with(pod.constraints(), List.copyOf(mounted)),
                replicas(workload),
                List.copyOf(perCopy.values()),
                List.of());
    }

    private Claim claim(Key key, Fields template) {
        return (Claim) CLAIM.decode(key, template, pool);
    }

    private void note(String note) {
        notes.add(Text.printable(note));
    }

    /** The labels that a controller adds, which affinity terms and spread constraints may name. */
    private static Map<String, String> controllersLabels(String kind, String name) {
        return switch (kind) {
            case "Deployment" -> Map.of("pod-template-hash", NEW_REVISION);
            case "StatefulSet", "DaemonSet" -> Map.of("controller-revision-hash", NEW_REVISION);
            case "Job" -> Map.of("job-name", name, "batch.kubernetes.io/job-name", name);
            default -> Map.of();
        };
    }

    private static int replicas(Fields spec) {
        return spec.has("replicas")
                ? count(spec, "replicas", 1)
                : Math.min(count(spec, "parallelism", 1), count(spec, "completions", Integer.MAX_VALUE));
    }

    private static int count(Fields spec, String field, int fallback) {
        int count = spec.integer(field, fallback);
        if (count < 0) {
            throw spec.bad(field, "is negative");
        }
        return count;
    }

    /** Refuses what the API server would, where the answer would otherwise be about a pod that cannot exist. */
    private static void check(Fields spec) {
        if (spec.objects("containers").isEmpty()) {
            throw spec.bad("containers", "is missing");
        }
        checkAmounts(spec.object("resources"));
        for (String containers : List.of("initContainers", "containers")) {
            spec.objects(containers).forEach(container -> checkAmounts(container.object("resources")));
        }
    }

    private static void checkAmounts(Fields resources) {
        Map<String, BigDecimal> limits = resources.quantities("limits");
        for (String field : List.of("limits", "requests")) {
            resources.quantities(field).forEach((name, amount) -> {
                if (amount.signum() < 0 || amount.compareTo(limits.getOrDefault(name, amount)) > 0) {
                    throw resources
                            .object(field)
                            .bad(name, amount.signum() < 0 ? "is negative" : "is more than its limit");
                }
            });
        }
    }
}
