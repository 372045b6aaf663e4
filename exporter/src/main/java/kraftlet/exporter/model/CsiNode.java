package kraftlet.exporter.model;

import java.util.Map;
import java.util.Set;

/**
 * A CSINode, which has its node's name.
 *
 * @param drivers the drivers that are registered on the node
 * @param attachLimits how many volumes each may attach, for those that state a limit
 */
public record CsiNode(Key key, Set<String> drivers, Map<String, Integer> attachLimits) implements ClusterObject {}
