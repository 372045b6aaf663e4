package kraftlet.exporter.model;

import org.jspecify.annotations.Nullable;

/** The kinds of object that are read. */
public enum Resource {
    NODES("nodes", "Node", "v1", true),
    PODS("pods", "Pod", "v1", true),
    NAMESPACES("namespaces", "Namespace", "v1", true),
    INSTANCES("instances", "Instance", "compute.datumapis.com/v1alpha", false),
    CLAIMS("persistentvolumeclaims", "PersistentVolumeClaim", "v1", false),
    VOLUMES("persistentvolumes", "PersistentVolume", "v1", false),
    STORAGE_CLASSES("storageclasses", "StorageClass", "storage.k8s.io/v1", false);

    private final String plural;
    private final String kind;
    private final String apiVersion;
    private final boolean required;

    Resource(String plural, String kind, String apiVersion, boolean required) {
        this.plural = plural;
        this.kind = kind;
        this.apiVersion = apiVersion;
        this.required = required;
    }

    /** Other API groups have kinds named Node and Instance too, so the group counts wherever it is given. */
    public static @Nullable Resource of(String apiVersion, String kind) {
        for (Resource resource : values()) {
            if (resource.kind.equals(kind)
                    && (apiVersion.isEmpty() || group(apiVersion).equals(group(resource.apiVersion)))) {
                return resource;
            }
        }
        return null;
    }

    private static String group(String apiVersion) {
        return apiVersion.substring(0, apiVersion.indexOf('/') + 1);
    }

    public String plural() {
        return plural;
    }

    public String kind() {
        return kind;
    }

    /** Whether nothing can be reported without it. */
    public boolean isRequired() {
        return required;
    }

    public boolean isNamespaced() {
        return this == PODS || this == INSTANCES || this == CLAIMS;
    }

    /** The collection's path below the API server's address. */
    public String path() {
        return (group(apiVersion).isEmpty() ? "api/" : "apis/") + apiVersion + "/" + plural;
    }
}
