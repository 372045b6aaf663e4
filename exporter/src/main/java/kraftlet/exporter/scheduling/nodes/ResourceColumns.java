package kraftlet.exporter.scheduling.nodes;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.Resources;

/** An amount of each resource on each node, as one array per resource, so that comparing all nodes is one tight loop. */
public final class ResourceColumns {
    private final NodeInfo[] nodes;
    private final Function<NodeInfo, Resources> amounts;
    private final Map<String, long[]> columns = new ConcurrentHashMap<>();
    private final Lazy<Set<String>> advertised;

    public ResourceColumns(NodeInfo[] nodes, Function<NodeInfo, Resources> amounts) {
        this.nodes = nodes;
        this.amounts = amounts;
        advertised = new Lazy<>(() -> Stream.of(nodes)
                .flatMap(node -> node.node().allocatable().others().keySet().stream())
                .collect(Collectors.toSet()));
    }

    public Resources on(NodeInfo node) {
        return amounts.apply(node);
    }

    /** By node index, and not to be changed. The resources that no node has share one, since a pod may name thousands. */
    public long[] of(String resource) {
        boolean known = resource.equals(Resources.CPU)
                || resource.equals(Resources.MEMORY)
                || resource.equals(Resources.PODS)
                || advertised.get().contains(resource);
        return columns.computeIfAbsent(
                known ? resource : "",
                name -> Stream.of(nodes).mapToLong(node -> on(node).get(name)).toArray());
    }
}
