package kraftlet.exporter.model;

import java.util.List;

/**
 * The pods and workloads of a manifest, of which there is at least one.
 *
 * @param notes what it held that cannot be asked about, and why
 */
public record Manifest(List<PodTemplate> workloads, List<String> notes) {}
