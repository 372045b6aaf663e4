package kraftlet.exporter.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A required pod affinity or anti-affinity term. Its defaults are resolved: one that names no namespace lists its
 * pod's own.
 */
public record AffinityTerm(
        Selector selector,
        List<String> namespaces,
        @Nullable Selector namespaceSelector,
        String topologyKey) {
    public boolean covers(Namespace namespace) {
        return namespaces.contains(namespace.name())
                || (namespaceSelector != null && namespaceSelector.matches(namespace.labels()));
    }

    /**
     * The term as kube-scheduler 1.34 applies it for the pod that it is placing. It tries the namespace selector on no
     * labels as well, so one that only excludes (NotIn, DoesNotExist) covers every namespace.
     */
    public AffinityTerm whileScheduling() {
        boolean coversAll = namespaceSelector != null && namespaceSelector.matches(Map.of());
        return coversAll ? new AffinityTerm(selector, List.of(), Selector.EVERYTHING, topologyKey) : this;
    }

    /** The pods that it is about, as in "app=db in namespace shop". */
    @Override
    public String toString() {
        String pods = selector.isEmpty() ? "any labels" : selector.toString();
        List<String> scopes = new ArrayList<>();
        if (!namespaces.isEmpty()) {
            scopes.add((namespaces.size() == 1 ? "namespace " : "namespaces ") + String.join(", ", namespaces));
        }
        if (namespaceSelector != null) {
            scopes.add(namespaceSelector.isEmpty() ? "any namespace" : "namespaces with " + namespaceSelector);
        }
        return pods + " in " + String.join(" or ", scopes);
    }

    @Override
    public int hashCode() {
        return Objects.hash(
                selector, KeyedHash.hashCode(namespaces), namespaceSelector, KeyedHash.hashCode(topologyKey));
    }
}
