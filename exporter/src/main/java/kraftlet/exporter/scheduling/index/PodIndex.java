package kraftlet.exporter.scheduling.index;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.Pod;

/** The snapshot's bound pods, as the rules between pods need to find them. Each part is built on first use. */
public final class PodIndex {
    private final List<List<Pod>> byNode;
    private final Map<String, Namespace> namespaces = new HashMap<>();
    private final Lazy<PodTable> all = new Lazy<>(() -> new PodTable(placed(pod -> true)));
    private final Lazy<Map<String, List<Placed>>> byNamespace = new Lazy<>(() -> placed(pod -> true).stream()
            .collect(Collectors.groupingBy(one -> one.pod().namespace())));
    private final Map<String, PodTable> tables = new ConcurrentHashMap<>();
    private final Lazy<Map<Key, List<Placed>>> claimUsers = new Lazy<>(this::findClaimUsers);
    private final Lazy<AntiAffinityIndex> antiAffinity;

    public PodIndex(List<List<Pod>> byNode, List<Placed> withAntiAffinity, List<Namespace> known, NodeIndex nodes) {
        this.byNode = byNode;
        known.forEach(namespace -> namespaces.put(namespace.name(), namespace));
        antiAffinity = new Lazy<>(() -> new AntiAffinityIndex(
                withAntiAffinity.stream()
                        .sorted(Comparator.comparingInt(Placed::node))
                        .toList(),
                nodes));
    }

    public Namespace namespace(String name) {
        Namespace namespace = namespaces.get(name);
        return namespace != null ? namespace : Namespace.named(name);
    }

    PodTable all() {
        return all.get();
    }

    List<Placed> placedIn(String namespace) {
        return byNamespace.get().getOrDefault(namespace, List.of());
    }

    PodTable in(String namespace) {
        List<Placed> pods = placedIn(namespace);
        return pods.isEmpty() ? PodTable.EMPTY : tables.computeIfAbsent(namespace, unused -> new PodTable(pods));
    }

    AntiAffinityIndex antiAffinity() {
        return antiAffinity.get();
    }

    List<Placed> usersOf(Key claim) {
        return claimUsers.get().getOrDefault(claim, List.of());
    }

    private List<Placed> placed(Predicate<Pod> wanted) {
        List<Placed> placed = new ArrayList<>();
        for (int node = 0; node < byNode.size(); node++) {
            for (Pod pod : byNode.get(node)) {
                if (wanted.test(pod)) {
                    placed.add(new Placed(pod, node));
                }
            }
        }
        return placed;
    }

    private Map<Key, List<Placed>> findClaimUsers() {
        Map<Key, List<Placed>> users = new HashMap<>();
        for (Placed one : placed(pod -> !pod.claims().isEmpty())) {
            for (String name : one.pod().claims()) {
                users.computeIfAbsent(new Key(one.pod().namespace(), name), unused -> new ArrayList<>(1))
                        .add(one);
            }
        }
        return users;
    }
}
