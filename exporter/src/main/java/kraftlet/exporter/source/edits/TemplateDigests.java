package kraftlet.exporter.source.edits;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Digests;
import kraftlet.exporter.source.decode.Digest;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Schema;

/**
 * Digests a controller's spec, so that a manifest can be compared with it. It covers the fields that people change.
 */
public final class TemplateDigests {
    /** What the API server fills in, what protobuf sends for nothing, and the labels and annotations that others add. */
    private static final Map<String, String> DEFAULTS = Stream.of("""
            protocol=TCP scheme=HTTP path=/ initialDelaySeconds=0 timeoutSeconds=1 periodSeconds=10 successThreshold=1
            failureThreshold=3 readOnly=false hostNetwork=false restartPolicy=Always terminationGracePeriodSeconds=30
            dnsPolicy=ClusterFirst podManagementPolicy=OrderedReady kubectl.kubernetes.io/restartedAt=*
                    hostPort=0 hostPID=false hostIPC=false schedulerName=default-scheduler job-name=* controller-uid=*
                    batch.kubernetes.io/job-name=* batch.kubernetes.io/controller-uid=*""".split("\\s+"))
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));

    private static final Schema NONE = Schema.EMPTY;
    private static final Schema NAME = NONE.text(1, "name");
    private static final Schema PAIR = NAME.text(2, "value");
    private static final Schema REFERENCE = NONE.embed(1, NAME);
    private static final Schema ITEMS =
            NONE.objects(2, "items", NONE.text(1, "key").text(2, "path"));
    private static final Schema REQUIREMENT =
            NONE.text(1, "key").text(2, "operator").texts(3, "values");
    private static final Schema SELECTOR = NONE.textMap(1, "matchLabels").objects(2, "matchExpressions", REQUIREMENT);

    private static final Schema AMOUNTS = NONE.quantities(1, "limits").quantities(2, "requests");
    private static final Schema PROFILE = NONE.text(1, "type");

    private static final Schema ENV_SOURCE = NONE.object(1, "fieldRef", NONE.text(2, "fieldPath"))
            .object(2, "resourceFieldRef", NONE.text(2, "resource"))
            .object(3, "configMapKeyRef", REFERENCE.text(2, "key"))
            .object(4, "secretKeyRef", REFERENCE.text(2, "key"));
    private static final Schema HANDLER = NONE.object(1, "exec", NONE.texts(1, "command"))
            .object(2, "httpGet", NONE.text(1, "path").text(4, "scheme").objects(5, "httpHeaders", PAIR));
    private static final Schema HOOK = HANDLER.object(4, "sleep", NONE.integer(1, "seconds"));
    private static final Schema PROBE = NONE.embed(1, HANDLER.object(4, "grpc", NONE.integer(1, "port")))
            .integer(2, "initialDelaySeconds")
            .integer(3, "timeoutSeconds")
            .integer(4, "periodSeconds")
            .integer(5, "successThreshold")
            .integer(6, "failureThreshold");
    private static final Schema SECURITY = NONE.object(
                    1, "capabilities", NONE.texts(1, "add").texts(2, "drop"))
            .flag(2, "privileged")
            .integer(4, "runAsUser")
            .flag(5, "runAsNonRoot")
            .flag(6, "readOnlyRootFilesystem")
            .flag(7, "allowPrivilegeEscalation")
            .integer(8, "runAsGroup")
            .object(11, "seccompProfile", PROFILE)
            .object(12, "appArmorProfile", PROFILE)
            .object(3, "seLinuxOptions", NONE.text(3, "type"));
    private static final Schema CONTAINER = NAME.text(2, "image")
            .texts(3, "command")
            .texts(4, "args")
            .text(5, "workingDir")
            .objects(
                    6,
                    "ports",
                    NAME.integer(2, "hostPort").integer(3, "containerPort").text(4, "protocol"))
            .objects(7, "env", PAIR.object(3, "valueFrom", ENV_SOURCE))
            .object(8, "resources", AMOUNTS)
            .objects(
                    9,
                    "volumeMounts",
                    NAME.flag(2, "readOnly").text(3, "mountPath").text(4, "subPath"))
            .object(10, "livenessProbe", PROBE)
            .object(11, "readinessProbe", PROBE)
            .object(12, "lifecycle", NONE.object(1, "postStart", HOOK).object(2, "preStop", HOOK))
            .object(15, "securityContext", SECURITY)
            .objects(
                    19,
                    "envFrom",
                    NONE.text(1, "prefix").object(2, "configMapRef", REFERENCE).object(3, "secretRef", REFERENCE))
            .object(22, "startupProbe", PROBE)
            .text(24, "restartPolicy");

    private static final Schema PROJECTION =
            NONE.object(1, "secret", ITEMS.embed(1, NAME)).object(3, "configMap", ITEMS.embed(1, NAME));
    private static final Schema VOLUME_SOURCE = NONE.object(1, "hostPath", NONE.text(1, "path"))
            .object(2, "emptyDir", NONE.text(1, "medium"))
            .object(6, "secret", ITEMS.text(1, "secretName"))
            .object(7, "nfs", NONE.text(1, "server").text(2, "path"))
            .object(10, "persistentVolumeClaim", NONE.text(1, "claimName"))
            .object(19, "configMap", ITEMS.embed(1, NAME))
            .object(26, "projected", NONE.objects(1, "sources", PROJECTION))
            .object(28, "csi", NONE.text(1, "driver").textMap(4, "volumeAttributes"));
    private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
    private static final Schema POD_TERM = NONE.object(1, "labelSelector", SELECTOR)
            .texts(2, "namespaces")
            .text(3, "topologyKey")
            .object(4, "namespaceSelector", SELECTOR)
            .texts(5, "matchLabelKeys");
    private static final Schema NODE_TERM =
            NONE.objects(1, "matchExpressions", REQUIREMENT).objects(2, "matchFields", REQUIREMENT);
    private static final Schema NEAR_PODS =
            preferred("podAffinityTerm", POD_TERM).objects(1, REQUIRED, POD_TERM);
    private static final Schema NEAR_NODES =
            preferred("preference", NODE_TERM).object(1, REQUIRED, NONE.objects(1, "nodeSelectorTerms", NODE_TERM));
    private static final Schema AFFINITY = NONE.object(1, "nodeAffinity", NEAR_NODES)
            .object(2, "podAffinity", NEAR_PODS)
            .object(3, "podAntiAffinity", NEAR_PODS);
    private static final Schema SPREAD = NONE.integer(1, "maxSkew")
            .text(2, "topologyKey")
            .text(3, "whenUnsatisfiable")
            .object(4, "labelSelector", SELECTOR)
            .integer(5, "minDomains")
            .text(6, "nodeAffinityPolicy")
            .text(7, "nodeTaintsPolicy")
            .texts(8, "matchLabelKeys");
    private static final Schema POD_SECURITY = NONE.integer(2, "runAsUser")
            .flag(3, "runAsNonRoot")
            .integers(4, "supplementalGroups")
            .integer(5, "fsGroup")
            .integer(6, "runAsGroup")
            .objects(7, "sysctls", PAIR)
            .object(10, "seccompProfile", PROFILE)
            .object(11, "appArmorProfile", PROFILE)
            .object(1, "seLinuxOptions", NONE.text(3, "type"));
    private static final Schema POD = NONE.objects(1, "volumes", NAME.embed(2, VOLUME_SOURCE))
            .objects(2, "containers", CONTAINER)
            .text(3, "restartPolicy")
            .integer(4, "terminationGracePeriodSeconds")
            .text(6, "dnsPolicy")
            .textMap(7, "nodeSelector")
            .text(8, "serviceAccountName")
            .text(10, "nodeName")
            .flag(11, "hostNetwork")
            .flag(12, "hostPID")
            .flag(13, "hostIPC")
            .object(14, "securityContext", POD_SECURITY)
            .objects(15, "imagePullSecrets", NAME)
            .text(16, "hostname")
            .text(17, "subdomain")
            .object(18, "affinity", AFFINITY)
            .text(19, "schedulerName")
            .objects(20, "initContainers", CONTAINER)
            .flag(21, "automountServiceAccountToken")
            .objects(
                    22,
                    "tolerations",
                    NONE.text(1, "key")
                            .text(2, "operator")
                            .text(3, "value")
                            .text(4, "effect")
                            .integer(5, "tolerationSeconds"))
            .objects(23, "hostAliases", NONE.text(1, "ip").texts(2, "hostnames"))
            .text(24, "priorityClassName")
            .object(
                    26,
                    "dnsConfig",
                    NONE.texts(1, "nameservers").texts(2, "searches").objects(3, "options", PAIR))
            .flag(27, "shareProcessNamespace")
            .text(29, "runtimeClassName")
            .flag(30, "enableServiceLinks")
            .objects(33, "topologySpreadConstraints", SPREAD)
            .objects(39, "resourceClaims", NAME)
            .object(40, "resources", AMOUNTS);
    private static final Schema DIGESTED = NONE.object(
                    1, "metadata", NONE.textMap(11, "labels").textMap(12, "annotations"))
            .object(2, "spec", POD);

    /** Of spec.template. */
    public static final Schema TEMPLATE =
            DIGESTED.union(NONE.object(2, "spec", NONE.objects(2, "containers", NONE.text(14, "imagePullPolicy"))));

    private static final Schema CLAIM = NONE.object(1, "metadata", NAME)
            .object(
                    2,
                    "spec",
                    NONE.texts(1, "accessModes")
                            .object(2, "resources", NONE.quantities(2, "requests"))
                            .text(5, "storageClassName"));

    private static final Map<ApiResource, Schema> FIXED = Map.of(
            ApiResource.DEPLOYMENTS, NONE.object(2, "selector", SELECTOR),
            ApiResource.DAEMON_SETS, NONE.object(1, "selector", SELECTOR),
            ApiResource.STATEFUL_SETS,
                    NONE.object(2, "selector", SELECTOR)
                            .objects(4, "volumeClaimTemplates", CLAIM)
                            .text(5, "serviceName")
                            .text(6, "podManagementPolicy"));

    private TemplateDigests() {}

    private static Schema preferred(String name, Schema term) {
        return NONE.objects(
                2,
                "preferredDuringSchedulingIgnoredDuringExecution",
                NONE.integer(1, "weight").object(2, name, term));
    }

    /** The fields of its spec that cannot be changed, apart from a Job's template. */
    public static Schema fixed(ApiResource resource) {
        return FIXED.getOrDefault(resource, NONE);
    }

    /** The spec's schema must have {@link #TEMPLATE} and what is {@link #fixed}. */
    public static Digests decode(ApiResource resource, Fields spec) {
        try {
            List<Fields> containers = spec.object("template").object("spec").objects("containers");
            Digest template = new Digest(DEFAULTS).add(DIGESTED, spec.object("template"));
            containers.forEach(container -> template.add(pullPolicy(container)));
            return containers.isEmpty()
                    ? Digests.UNKNOWN
                    : new Digests(
                            template.value(),
                            new Digest(DEFAULTS).add(fixed(resource), spec).value());
        } catch (BadInputException redacted) {
            return Digests.UNKNOWN;
        }
    }

    private static String pullPolicy(Fields container) {
        String image = container.text("image");
        String name = image.substring(image.lastIndexOf('/') + 1);
        return container.text(
                "imagePullPolicy",
                !name.contains(":") || name.endsWith(":latest") || name.contains(":latest@")
                        ? "Always"
                        : "IfNotPresent");
    }
}
