package kraftlet.exporter.model;

import java.util.List;

/**
 * A pod or a workload as a manifest describes it.
 *
 * @param pod with the workload's namespace and name, and the defaults that the API server would apply
 * @param claimTemplates the claims that are made anew for each copy, named as the pod mounts them
 * @param claims the claims that the manifest holds beside it
 */
public record PodTemplate(String kind, Pod pod, int replicas, List<Claim> claimTemplates, List<Claim> claims) {}
