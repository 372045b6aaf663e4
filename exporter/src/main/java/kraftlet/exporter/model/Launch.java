package kraftlet.exporter.model;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a node needs in order to start a pod. It holds no env value and no command.
 *
 * @param containers init containers first
 * @param runtimeClass or empty
 * @param refersToData whether it cannot start without some Secret or ConfigMap
 * @param csiDrivers those of its inline CSI volumes
 */
public record Launch(List<Container> containers, String runtimeClass, boolean refersToData, List<String> csiDrivers) {
    public static final Launch NONE = new Launch(List.of(), "", false, List.of());

    /**
     * One container as its pod describes it.
     *
     * @param restartPolicy its own; null where it follows the pod's
     * @param memoryLimit in bytes, exactly as stated; null if it has none
     */
    public record Container(
            String name,
            String image,
            PodSpec.@Nullable RestartPolicy restartPolicy,
            @Nullable BigDecimal memoryLimit,
            boolean hasReadinessProbe,
            boolean hasPostStartHook) {
        /** The host that serves its image. */
        public String registry() {
            String first = image.substring(0, Math.max(0, image.indexOf('/')));
            return first.contains(".") || first.contains(":") || first.equals("localhost") ? first : "docker.io";
        }
    }

    public @Nullable Container container(String name) {
        for (Container container : containers) {
            if (container.name.equals(name)) {
                return container;
            }
        }
        return null;
    }
}
