package kraftlet.exporter.source;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.Config;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import kraftlet.exporter.source.kubeconfig.Kubeconfig;
import org.jspecify.annotations.Nullable;

/**
 * Says which cluster to read. Reporting on the wrong cluster is worse than not starting, so nothing falls back to
 * another file or context.
 *
 * @param kubeconfig null for the files in KUBECONFIG, else ~/.kube/config, else the pod's own cluster
 * @param context null for the one that is current when the source is made
 */
public record ClusterConfig(
        @Nullable Path kubeconfig, @Nullable String context) {

    /** The kubeconfig's contexts, in the order of their names. It runs no plugin, and fails if there is no kubeconfig. */
    public List<String> contexts() {
        Kubeconfig files = Kubeconfig.read(kubeconfig);
        if (!files.exists()) {
            throw Kubeconfig.notFound("");
        }
        return files.contexts();
    }

    /** The context that a source made now would use; empty where there is no kubeconfig, as in a pod. */
    public Optional<String> contextName() {
        Kubeconfig files = Kubeconfig.read(kubeconfig);
        return files.exists() ? Optional.of(files.choose(context)) : Optional.empty();
    }

    /** The namespace in which kubectl would put an object that names none: the context's, or in a pod its own. */
    public String namespace() {
        Kubeconfig files = Kubeconfig.read(kubeconfig);
        return files.exists()
                ? files.namespace(files.choose(context))
                : requireNonNullElse(Config.autoConfigure(null).getNamespace(), "default");
    }
}
