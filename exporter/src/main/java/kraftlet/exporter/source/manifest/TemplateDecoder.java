package kraftlet.exporter.source.manifest;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Digests;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodResources;
import kraftlet.exporter.model.PodTemplate;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.kinds.Kinds;
import org.jspecify.annotations.Nullable;

/** Turns one workload into the pod that its controller would send to the API server. */
record TemplateDecoder(String kind, Key key, Fields object, Pool pool) {
    /** Stands for the hash of a template that no running pod has yet. */
    private static final String NEW_REVISION = "new";

    private static final List<String> CONTAINERS = List.of("initContainers", "containers");
    private static final Pattern AMOUNT_OR_PERCENTAGE = Pattern.compile("([0-9]{1,9})(%?)");

    // Each of these multiplies the work or the memory that a node costs. All are far above real use.
    private static final int MOST_TERMS = 100;
    private static final int MOST_CONTAINERS = 100;
    private static final int MOST_CLAIMS = 100;

    static boolean hasTemplate(Fields object, String kind) {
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

    /** Checks the containers of a kind whose own fields are not known. */
    static void checkContainers(Fields object, String kind) {
        Map<?, ?> spec = template(object, kind).object("spec").values();
        CONTAINERS.forEach(field -> KnownFields.checkContainers(spec.get(field), "spec.template.spec." + field));
    }

    PodTemplate decode(Digests digests) {
        Fields template = template(object, kind);
        Fields spec = template.object("spec");

        check(spec);
        Pod pod = pod(template);
        Fields workload = workloadSpec(object);
        checkPodLevel(spec, pod.spec().submission().resources());
        Map<String, Claim> perCopy = new LinkedHashMap<>();
        for (Fields claim : workload.objects("volumeClaimTemplates")) {
            String volume = claim.object("metadata").text("name");
            perCopy.put(volume, claim(new Key(key.namespace(), volume + "-" + key.name()), claim, pool));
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
                                volume.object("ephemeral").object("volumeClaimTemplate"),
                                pool));
            } else if (volume.has("persistentVolumeClaim") && !perCopy.containsKey(name)) {
                mounted.add(volume.object("persistentVolumeClaim").text("claimName"));
            }
        }
        perCopy.values().forEach(claim -> mounted.add(claim.name()));
        atMost(MOST_CLAIMS, mounted.size() + pod.spec().deviceClaims().size(), "volume and device claims");
        Constraints asked = pod.constraints();
        atMost(
                MOST_TERMS,
                asked.affinity().size()
                        + asked.antiAffinity().size()
                        + asked.spread().size(),
                "affinity terms and spread constraints");
        return new PodTemplate(
                kind,
                pod.with(asked, List.copyOf(mounted)),
                PodTemplate.Scale.of(replicas(workload)),
                update(workload),
                List.copyOf(perCopy.values()),
                digests);
    }

    private Pod pod(Fields template) {
        Map<String, String> labels = template.object("metadata").textMap("labels");
        labels.putAll(controllersLabels());
        List<?> owners = kind.equals("Pod")
                ? List.of()
                : List.of(Map.of("kind", kind, "name", key.name(), "controller", "true"));
        fillDefaults(template);
        return (Pod) Kinds.of(ApiResource.PODS)
                .decode(
                        key,
                        new Fields(Map.of(
                                "metadata",
                                Map.of("labels", labels, "ownerReferences", owners),
                                "spec",
                                template.object("spec"))),
                        pool);
    }

    /** The defaults that Pod Security sees: a volume with no source is an emptyDir, and AppArmor's annotation sets its field. */
    private static void fillDefaults(Fields template) {
        Fields spec = template.object("spec");
        for (Fields volume : spec.objects("volumes")) {
            if (volume.keys().stream().noneMatch(field -> !field.equals("name") && volume.has(field))) {
                set(volume, "emptyDir", Map.of());
            }
        }
        Fields annotations = template.object("metadata").object("annotations");
        for (String field : CONTAINERS) {
            for (Fields container : spec.objects(field)) {
                if (annotations
                        .text("container.apparmor.security.beta.kubernetes.io/" + container.text("name"))
                        .equals("unconfined")) {
                    Map<Object, Object> context =
                            new HashMap<>(container.object("securityContext").values());
                    context.put("appArmorProfile", Map.of("type", "Unconfined"));
                    set(container, "securityContext", context);
                }
            }
        }
    }

    @SuppressWarnings("unchecked") // ObjectTrees makes every object a map that can be changed.
    private static void set(Fields object, String field, Object value) {
        if (object.values() instanceof HashMap<?, ?> values) {
            ((Map<String, Object>) values).put(field, value);
        }
    }

    static Claim claim(Key key, Fields claim, Pool pool) {
        return (Claim) Kinds.of(ApiResource.CLAIMS).decode(key, ManifestDecoder.withoutStatus(claim), pool);
    }

    /** The labels that a controller adds, which affinity terms and spread constraints may name. */
    private Map<String, String> controllersLabels() {
        return switch (kind) {
            case "Deployment" -> Map.of("pod-template-hash", NEW_REVISION);
            case "StatefulSet", "DaemonSet" -> Map.of("controller-revision-hash", NEW_REVISION);
            case "Job" -> Map.of("job-name", key.name(), "batch.kubernetes.io/job-name", key.name());
            default -> Map.of();
        };
    }

    private static @Nullable Integer replicas(Fields spec) {
        if (spec.has("replicas")) {
            return count(spec, "replicas", 1);
        }
        return spec.has("parallelism") || spec.has("completions")
                ? Math.min(count(spec, "parallelism", 1), count(spec, "completions", Integer.MAX_VALUE))
                : null;
    }

    static int count(Fields spec, String field, int fallback) {
        int count = spec.integer(field, fallback);
        if (count < 0) {
            throw spec.bad(field, "is negative");
        }
        return count;
    }

    private PodTemplate.Update update(Fields spec) {
        boolean deployment = kind.equals(ApiResource.DEPLOYMENTS.kind());
        if (!deployment && !kind.equals(ApiResource.DAEMON_SETS.kind())) {
            return PodTemplate.Update.OLD_FIRST;
        }
        Fields strategy = spec.object(deployment ? "strategy" : "updateStrategy");
        if (!strategy.text("type", "RollingUpdate").equals("RollingUpdate")) {
            return PodTemplate.Update.OLD_FIRST;
        }
        Fields rolling = strategy.object("rollingUpdate");
        MatchResult unavailable = amount(rolling, "maxUnavailable", deployment ? "25%" : "1");
        return new PodTemplate.Update(
                Integer.parseInt(unavailable.group(1)),
                !unavailable.group(2).isEmpty(),
                Integer.parseInt(amount(rolling, "maxSurge", deployment ? "25%" : "0")
                                .group(1))
                        > 0);
    }

    private static MatchResult amount(Fields parent, String field, String fallback) {
        Matcher amount = AMOUNT_OR_PERCENTAGE.matcher(parent.text(field, fallback));
        if (!amount.matches()) {
            throw parent.bad(field, "expected a number or a percentage");
        }
        return amount;
    }

    /** Refuses what the API server would, where the answer would otherwise be about a pod that cannot exist. */
    private static void check(Fields spec) {
        if (spec.objects("containers").isEmpty()) {
            throw spec.bad("containers", "is missing");
        }
        List<Fields> holders = new ArrayList<>();
        CONTAINERS.forEach(field -> holders.addAll(spec.objects(field)));
        atMost(MOST_CONTAINERS, holders.size(), "containers");
        holders.add(spec);
        Set<String> names = new HashSet<>(spec.object("overhead").keys());
        for (Fields holder : holders) {
            names.addAll(holder.object("resources").object("requests").keys());
            names.addAll(holder.object("resources").object("limits").keys());
        }
        atMost(Resources.MOST_NAMES, names.size(), "resource names");
        holders.forEach(holder -> checkAmounts(holder.object("resources")));
    }

    private static void checkPodLevel(Fields spec, PodResources amounts) {
        Map<String, BigDecimal> most = PodResources.overlay(
                amounts.podLevel().limits(), amounts.podLevel().requests());
        amounts.ofContainers(PodResources.Stated::asked).forEach((name, amount) -> {
            if (amount.compareTo(most.getOrDefault(name, amount)) > 0) {
                throw spec.bad("resources", "has less " + name + " than its containers request");
            }
        });
    }

    private static void atMost(int limit, int count, String what) {
        if (count > limit) {
            throw new BadInputException("the pod has " + count + " " + what + ", more than the limit of " + limit);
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
