package kraftlet.exporter.source.manifest;

import static kraftlet.exporter.source.manifest.FieldRules.isSet;

import java.util.List;
import java.util.Optional;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.manifest.KnownFields.Part;

/**
 * The fields that the API server demands, and that say nothing of where a pod fits. People leave them out of a sketch
 * that they write only in order to ask, so it is answered all the same.
 */
final class Omissions {
    private Omissions() {}

    /** The path of the first that the object lacks. */
    static Optional<String> first(String apiVersion, List<Part> parts) {
        if (apiVersion.isEmpty() && !parts.isEmpty()) {
            return Optional.of("apiVersion");
        }
        return parts.stream()
                .flatMap(part -> demanded(part, parts.get(0)).stream()
                        .filter(field -> !isSet(part.fields(), field))
                        .map(part::pathOf))
                .findFirst();
    }

    private static List<String> demanded(Part part, Part root) {
        Fields it = part.fields();
        return switch (part.type()) {
            case "Pod", "Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job", "CronJob" -> List.of("metadata");
            case "Service", "PersistentVolumeClaim" -> List.of("spec");
            case "ObjectMeta" ->
                part.path().equals("metadata") && !it.has("generateName") ? List.of("name") : List.of();
            case "Container" -> List.of("name", "image");
            case "DeploymentSpec", "ReplicaSetSpec", "StatefulSetSpec", "DaemonSetSpec" -> List.of("selector");
            case "PodSpec" -> root.type().endsWith("Job") ? List.of("restartPolicy") : List.of();
            case "CronJobSpec" -> List.of("schedule");
            case "HorizontalPodAutoscalerSpec" -> List.of("maxReplicas");
            case "PersistentVolumeClaimSpec" -> List.of("accessModes", "resources");
            case "ServiceSpec" ->
                ObjectRules.isHeadless(it) || it.text("type").equals("ExternalName") ? List.of() : List.of("ports");
            default -> List.of();
        };
    }
}
