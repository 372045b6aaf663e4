package kraftlet.exporter.model;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of object that are read. */
public enum ApiResource {
    NODES("nodes", "Node", "v1", Scope.CLUSTER, Need.REQUIRED),
    PODS("pods", "Pod", "v1", Scope.NAMESPACE, Need.REQUIRED),
    NAMESPACES("namespaces", "Namespace", "v1", Scope.CLUSTER, Need.REQUIRED),
    INSTANCES("instances", "Instance", "compute.datumapis.com/v1alpha", Scope.NAMESPACE, Need.AWAITED),
    CLAIMS("persistentvolumeclaims", "PersistentVolumeClaim", "v1", Scope.NAMESPACE, Need.AWAITED),
    VOLUMES("persistentvolumes", "PersistentVolume", "v1", Scope.CLUSTER, Need.AWAITED),
    STORAGE_CLASSES("storageclasses", "StorageClass", "storage.k8s.io/v1", Scope.CLUSTER, Need.AWAITED),
    EVENTS("events", "Event", "v1", Scope.NAMESPACE),
    DEPLOYMENTS("deployments", "Deployment", "apps/v1", Scope.NAMESPACE),
    REPLICA_SETS("replicasets", "ReplicaSet", "apps/v1", Scope.NAMESPACE),
    STATEFUL_SETS("statefulsets", "StatefulSet", "apps/v1", Scope.NAMESPACE),
    DAEMON_SETS("daemonsets", "DaemonSet", "apps/v1", Scope.NAMESPACE),
    JOBS("jobs", "Job", "batch/v1", Scope.NAMESPACE),
    CSI_NODES("csinodes", "CSINode", "storage.k8s.io/v1", Scope.CLUSTER),
    CSI_DRIVERS("csidrivers", "CSIDriver", "storage.k8s.io/v1", Scope.CLUSTER),
    STORAGE_CAPACITIES("csistoragecapacities", "CSIStorageCapacity", "storage.k8s.io/v1", Scope.NAMESPACE),
    RESOURCE_CLAIMS("resourceclaims", "ResourceClaim", "resource.k8s.io/v1", Scope.NAMESPACE),
    DEVICE_CLASSES("deviceclasses", "DeviceClass", "resource.k8s.io/v1", Scope.CLUSTER),
    RESOURCE_SLICES("resourceslices", "ResourceSlice", "resource.k8s.io/v1", Scope.CLUSTER),
    WORKLOAD_DEPLOYMENTS("workloaddeployments", "WorkloadDeployment", "compute.datumapis.com/v1alpha", Scope.NAMESPACE),
    MEMBER_CLUSTERS("clusters", "Cluster", "cluster.karmada.io/v1alpha1", Scope.CLUSTER),
    LEASES("leases", "Lease", "coordination.k8s.io/v1", Scope.NAMESPACE),
    QUOTAS("resourcequotas", "ResourceQuota", "v1", Scope.NAMESPACE, Need.QUESTIONS),
    LIMIT_RANGES("limitranges", "LimitRange", "v1", Scope.NAMESPACE, Need.QUESTIONS),
    SERVICE_ACCOUNTS("serviceaccounts", "ServiceAccount", "v1", Scope.NAMESPACE, Need.QUESTIONS),
    PRIORITY_CLASSES("priorityclasses", "PriorityClass", "scheduling.k8s.io/v1", Scope.CLUSTER, Need.QUESTIONS),
    RUNTIME_CLASSES("runtimeclasses", "RuntimeClass", "node.k8s.io/v1", Scope.CLUSTER, Need.QUESTIONS),
    DISRUPTION_BUDGETS("poddisruptionbudgets", "PodDisruptionBudget", "policy/v1", Scope.NAMESPACE, Need.QUESTIONS),
    MUTATING_WEBHOOKS(
            "mutatingwebhookconfigurations",
            "MutatingWebhookConfiguration",
            "admissionregistration.k8s.io/v1",
            Scope.CLUSTER,
            Need.QUESTIONS),
    VALIDATING_WEBHOOKS(
            "validatingwebhookconfigurations",
            "ValidatingWebhookConfiguration",
            "admissionregistration.k8s.io/v1",
            Scope.CLUSTER,
            Need.QUESTIONS),
    DEVICE_TAINT_RULES("devicetaintrules", "DeviceTaintRule", "resource.k8s.io/v1", Scope.CLUSTER);

    private enum Scope {
        CLUSTER,
        NAMESPACE
    }

    private enum Need {
        REQUIRED,
        /** Readiness waits for its first answer, even a refusal. */
        AWAITED,
        SUPPLEMENTARY,
        /** Supplementary, and no finding depends on it. */
        QUESTIONS
    }

    private final String plural;
    private final String kind;
    private final String apiVersion;
    private final Scope scope;
    private final Need need;

    ApiResource(String plural, String kind, String apiVersion, Scope scope) {
        this(plural, kind, apiVersion, scope, Need.SUPPLEMENTARY);
    }

    ApiResource(String plural, String kind, String apiVersion, Scope scope, Need need) {
        this.plural = plural;
        this.kind = kind;
        this.apiVersion = apiVersion;
        this.scope = scope;
        this.need = need;
    }

    /** Other API groups have kinds named Node and Instance too, so the group counts wherever it is given. */
    public static @Nullable ApiResource of(String apiVersion, String kind) {
        for (ApiResource resource : values()) {
            if (resource.kind.equals(kind)
                    && (apiVersion.isEmpty() || groupOf(apiVersion).equals(resource.group()))) {
                return resource;
            }
        }
        return null;
    }

    /** The resources that are not supplementary. */
    public static List<ApiResource> primary() {
        return Stream.of(values())
                .filter(resource -> !resource.isSupplementary())
                .toList();
    }

    private static String groupOf(String apiVersion) {
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    }

    public String plural() {
        return plural;
    }

    public String kind() {
        return kind;
    }

    /** Empty for the core group. */
    public String group() {
        return groupOf(apiVersion);
    }

    /** The version that is tried first. */
    public String version() {
        return apiVersion.substring(apiVersion.indexOf('/') + 1);
    }

    /** Whether nothing can be reported without it. */
    public boolean isRequired() {
        return need == Need.REQUIRED;
    }

    /** Whether it only sharpens findings. Such a source delays no readiness and makes no report stale. */
    public boolean isSupplementary() {
        return need == Need.SUPPLEMENTARY || isForQuestions();
    }

    /** Whether only {@code fit} and {@code drain-check} read it. */
    public boolean isForQuestions() {
        return need == Need.QUESTIONS;
    }

    public boolean isNamespaced() {
        return scope == Scope.NAMESPACE;
    }

    /** The collection's path below the API server's address. */
    public String path() {
        return path(version());
    }

    public String path(String version) {
        return (group().isEmpty() ? "api/" : "apis/" + group() + "/") + version + "/" + plural;
    }
}
