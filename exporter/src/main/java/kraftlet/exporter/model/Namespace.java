package kraftlet.exporter.model;

import java.util.Map;

/** A namespace. */
public record Namespace(Key key, Map<String, String> labels, boolean terminating) implements ClusterObject {
    public static final String NAME_LABEL = "kubernetes.io/metadata.name";

    /** A namespace of which only the name is known. */
    public static Namespace named(String name) {
        return new Namespace(Key.of(name), Map.of(NAME_LABEL, name), false);
    }

    /** The namespace that the owner knows it as, or empty. */
    public String upstreamNamespace() {
        return labels.getOrDefault("meta.datumapis.com/upstream-namespace", "");
    }

    /** The project whose instances live here. */
    public String project() {
        String project = labels.getOrDefault("resourcemanager.miloapis.com/project-name", "");
        if (project.isEmpty()) {
            String upstream = labels.getOrDefault("meta.datumapis.com/upstream-cluster-name", "");
            String prefix = "cluster-";
            project = (upstream.startsWith(prefix) ? upstream.substring(prefix.length()) : upstream).replace('_', '/');
        }
        return project.isEmpty() ? name() : project;
    }
}
