package kraftlet.exporter.model;

import java.util.List;

/**
 * A Karmada Cluster: a hub's record of one of its members.
 *
 * @param runtimeClasses the classes of Instance that the hub offers there
 */
public record MemberCluster(Key key, List<String> runtimeClasses) implements ClusterObject {}
