package kraftlet.exporter.model;

import java.util.List;

/**
 * The arguments of a {@code kubectl drain --ignore-daemonsets}.
 *
 * @param nodes as the user named them
 */
public record DrainRequest(List<String> nodes, boolean force, boolean deleteEmptyDirData) {}
