package kraftlet.exporter.source.manifest;

import static kraftlet.exporter.source.manifest.FieldRules.isSet;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.kinds.SelectorDecoder;
import kraftlet.exporter.source.manifest.KnownFields.Part;

/** What the API server demands of an object's fields together. It refuses more; these are the mistakes that people make. */
final class ObjectRules {
    private static final Pattern REMOVED = Pattern.compile(
            "(?:extensions|apps|batch|policy|autoscaling|networking\\.k8s\\.io|rbac\\.authorization\\.k8s\\.io|node\\.k8s\\.io)/v[12]beta[12]");

    /** A controller adds to these names, and then uses them as a label's value. */
    private static final Map<String, Integer> LONGEST_NAME = Map.of("CronJob", 52, "StatefulSet", 52, "Job", 63);

    private ObjectRules() {}

    /** Throws a {@link BadInputException} that names the field. */
    static void check(String apiVersion, String kind, List<Part> parts) {
        if (REMOVED.matcher(apiVersion).matches()) {
            throw new BadInputException("apiVersion: Kubernetes no longer serves " + apiVersion);
        }
        // A custom resource's group has a dot.
        if (parts.isEmpty() && !apiVersion.isEmpty() && !apiVersion.contains(".")) {
            throw new BadInputException(
                    "apiVersion: Kubernetes has no " + Text.clip(kind, 63) + " in " + Text.clip(apiVersion, 63));
        }
        parts.forEach(FieldRules::check);
        parts.forEach(part -> check(part, parts.get(0)));
    }

    private static void check(Part part, Part root) {
        Fields it = part.fields();
        switch (part.type()) {
            case "ObjectMeta" -> name(part, root);
            case "DeploymentSpec", "ReplicaSetSpec", "StatefulSetSpec", "DaemonSetSpec" -> selector(part);
            case "DeploymentStrategy" -> {
                Fields rolling = it.object("rollingUpdate");
                forbid(
                        part,
                        "rollingUpdate",
                        it.has("rollingUpdate") && it.text("type").equals("Recreate"),
                        "may not be set with the type Recreate");
                forbid(
                        part,
                        "rollingUpdate",
                        rolling.text("maxSurge").matches("0%?")
                                && rolling.text("maxUnavailable").matches("0%?"),
                        "maxSurge and maxUnavailable may not both be 0");
            }
            case "RollingUpdateDaemonSet" ->
                forbid(
                        part,
                        "maxSurge",
                        it.text("maxSurge", "0").matches("0%?")
                                == it.text("maxUnavailable", "1").matches("0%?"),
                        "either it or maxUnavailable must be 0, and not both");
            case "PodSpec" -> pod(part, root);
            case "Container" -> container(part);
            case "ResourceRequirements" -> resources(part);
            case "Probe" -> exactlyOne(part, "exec", "httpGet", "tcpSocket", "grpc");
            case "LifecycleHandler" -> exactlyOne(part, "exec", "httpGet", "tcpSocket", "sleep");
            case "EnvFromSource" -> exactlyOne(part, "configMapRef", "secretRef");
            case "EnvVar" -> notBoth(part, "value", "valueFrom");
            case "PodDisruptionBudgetSpec" -> notBoth(part, "minAvailable", "maxUnavailable");
            case "Volume" -> forbid(part, "name", it.keys().size() > 2, "a volume may have only one source");
            case "SecurityContext" ->
                forbid(
                        part,
                        "allowPrivilegeEscalation",
                        it.flag("privileged")
                                && it.has("allowPrivilegeEscalation")
                                && !it.flag("allowPrivilegeEscalation"),
                        "may not be false in a privileged container");
            case "Toleration" -> {
                boolean exists = it.text("operator").equals("Exists");
                forbid(
                        part,
                        "operator",
                        exists ? isSet(it, "value") : !isSet(it, "key"),
                        "Exists takes no value, and any other operator needs a key");
                forbid(
                        part,
                        "effect",
                        it.has("tolerationSeconds") && !it.text("effect").equals("NoExecute"),
                        "must be NoExecute with tolerationSeconds");
            }
            case "LabelSelectorRequirement", "NodeSelectorRequirement" ->
                forbid(
                        part,
                        "values",
                        isSet(it, "values") == it.text("operator").contains("Exist"),
                        "Exists and DoesNotExist take none, and the other operators need some");
            case "VolumeResourceRequirements" ->
                forbid(part, "requests.storage", !it.object("requests").has("storage"), "is missing");
            case "HorizontalPodAutoscalerSpec" ->
                forbid(
                        part,
                        "maxReplicas",
                        it.integer("maxReplicas", Integer.MAX_VALUE) < it.integer("minReplicas", 1),
                        "is less than minReplicas");
            case "ServiceSpec" -> service(part);
            case "Subject" ->
                forbid(
                        part,
                        "namespace",
                        root.type().equals("ClusterRoleBinding")
                                && it.text("kind").equals("ServiceAccount")
                                && !isSet(it, "namespace"),
                        "is missing");
            default -> {}
        }
    }

    private static void name(Part metadata, Part root) {
        String kind = root.type();
        String name = metadata.fields().text("name");
        if (!metadata.path().equals("metadata") || kind.contains("Role")) {
            return;
        }

        if (!name.isEmpty()) {
            (kind.equals("Service") || kind.equals("Namespace") ? FieldRules.DNS_LABEL : FieldRules.DNS_NAME)
                    .check(metadata, "name", name);
        }
        int longest = LONGEST_NAME.getOrDefault(kind, Integer.MAX_VALUE);
        forbid(metadata, "name", name.length() > longest, "that of a " + kind + " may have " + longest + " characters");
    }

    private static void selector(Part spec) {
        if (!spec.fields().has("selector")) {
            return;
        }
        Selector selector = SelectorDecoder.labelSelector(spec.fields(), "selector");
        Map<String, String> labels =
                spec.fields().object("template").object("metadata").textMap("labels");
        forbid(spec, "selector", selector.isEmpty(), "is empty");
        forbid(spec, "selector", !selector.matches(labels), "does not match the template's labels");
    }

    private static void pod(Part pod, Part root) {
        Fields spec = pod.fields();
        boolean job = root.type().endsWith("Job");
        if (!root.type().startsWith("Pod")) {
            forbid(
                    pod,
                    "restartPolicy",
                    spec.has("restartPolicy") && spec.text("restartPolicy").equals("Always") == job,
                    job ? "must be Never or OnFailure in a Job" : "must be Always");
            forbid(
                    pod,
                    "activeDeadlineSeconds",
                    !job && spec.has("activeDeadlineSeconds"),
                    "is allowed only in a Job or a Pod");
        }
        forbid(
                pod,
                "dnsConfig",
                spec.text("dnsPolicy").equals("None") && !isSet(spec.object("dnsConfig"), "nameservers"),
                "needs nameservers with the dnsPolicy None");
        List<Fields> containers = Stream.concat(
                        spec.objects("initContainers").stream(), spec.objects("containers").stream())
                .toList();
        distinct(
                pod,
                "containers",
                containers.stream().filter(one -> isSet(one, "name")).toList(),
                "name");
        distinct(
                pod,
                "topologySpreadConstraints",
                spec.objects("topologySpreadConstraints"),
                "topologyKey",
                "whenUnsatisfiable");
        Set<String> volumes = distinct(pod, "volumes", spec.objects("volumes"), "name");
        root.fields()
                .object("spec")
                .objects("volumeClaimTemplates")
                .forEach(claim -> volumes.add(claim.object("metadata").text("name")));
        for (Fields container : containers) {
            for (Fields mount : container.objects("volumeMounts")) {
                forbid(
                        pod,
                        "volumes",
                        !volumes.contains(mount.text("name")),
                        "none is named '" + Text.clip(mount.text("name"), 63) + "', which container "
                                + container.text("name") + " mounts");
            }
            for (Fields port : container.objects("ports")) {
                forbid(
                        pod,
                        "hostNetwork",
                        spec.flag("hostNetwork")
                                && !Set.of("", "0").contains(port.text("hostPort"))
                                && !port.text("hostPort").equals(port.text("containerPort")),
                        "each hostPort must then equal its containerPort");
            }
        }
    }

    private static void container(Part container) {
        Fields it = container.fields();
        distinct(
                container,
                "ports",
                it.objects("ports").stream().filter(port -> isSet(port, "name")).toList(),
                "name");
        distinct(container, "volumeMounts", it.objects("volumeMounts"), "mountPath");
        for (String probe : List.of("livenessProbe", "startupProbe")) {
            forbid(
                    container,
                    probe + ".successThreshold",
                    it.object(probe).integer("successThreshold", 1) > 1,
                    "must be 1");
        }
        for (String field : List.of("lifecycle", "livenessProbe", "readinessProbe", "startupProbe")) {
            forbid(
                    container,
                    field,
                    it.has(field)
                            && container.path().contains("initContainers")
                            && !it.text("restartPolicy").equals("Always"),
                    "is allowed only with restartPolicy: Always");
        }
    }

    /** Devices and huge pages cannot be overcommitted. */
    private static void resources(Part resources) {
        Map<String, BigDecimal> limits = resources.fields().quantities("limits");
        resources
                .fields()
                .quantities("requests")
                .forEach((name, amount) -> forbid(
                        resources,
                        "limits." + name,
                        (name.startsWith("hugepages-") || (name.contains("/") && !name.contains("kubernetes.io/")))
                                && (!limits.containsKey(name) || amount.compareTo(limits.get(name)) != 0),
                        "must be set, and equal the request"));
    }

    private static void service(Part service) {
        Fields spec = service.fields();
        String type = spec.text("type", "ClusterIP");
        List<Fields> ports = spec.objects("ports");
        forbid(
                service,
                "clusterIP",
                isHeadless(spec) && !type.equals("ClusterIP"),
                "may not be None with the type " + type);
        forbid(
                service,
                "ports",
                ports.size() > 1 && !ports.stream().allMatch(port -> isSet(port, "name")),
                "each of several ports needs a name");
        forbid(
                service,
                "ports",
                type.equals("ClusterIP") && ports.stream().anyMatch(port -> port.integer("nodePort", 0) != 0),
                "a nodePort needs the type NodePort or LoadBalancer");
        distinct(service, "ports", ports, "name");
    }

    static boolean isHeadless(Fields service) {
        return service.text("clusterIP").equals("None")
                || service.texts("clusterIPs").contains("None");
    }

    private static Set<String> distinct(Part part, String field, List<Fields> objects, String... keys) {
        Set<String> seen = new HashSet<>();
        for (Fields object : objects) {
            String key = Stream.of(keys).map(object::text).collect(Collectors.joining(" "));
            forbid(
                    part,
                    field,
                    !seen.add(key),
                    "two have the " + keys[0] + " '" + Text.clip(object.text(keys[0]), 128) + "'");
        }
        return seen;
    }

    private static void exactlyOne(Part part, String... fields) {
        if (Stream.of(fields).filter(part.fields()::has).count() != 1) {
            throw new BadInputException(part.path() + ": needs exactly one of " + String.join(", ", fields));
        }
    }

    private static void notBoth(Part part, String one, String other) {
        forbid(part, other, isSet(part.fields(), one) && isSet(part.fields(), other), "may not be set with " + one);
    }

    private static void forbid(Part part, String field, boolean isSo, String problem) {
        if (isSo) {
            throw part.bad(field, problem);
        }
    }
}
