package kraftlet.exporter.diagnosis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Selector;
import org.jspecify.annotations.Nullable;

/** The pods that hold a place on a node, as the rules between pods need to find them. */
final class PlacedPods {
    record Placed(Pod pod, Host host) {}

    private final Function<String, Namespace> namespaces;
    private final Map<String, List<Placed>> byNamespace = new HashMap<>();
    private final Map<String, LabelIndex<Placed>> indexes = new HashMap<>();
    private final Map<AffinityTerm, List<Placed>> byAntiAffinity = new HashMap<>();
    private final Set<String> antiAffinityKeys = new HashSet<>();
    private @Nullable Map<Key, Key> claimUsers;

    PlacedPods(Function<String, Namespace> namespaces) {
        this.namespaces = namespaces;
    }

    void add(Pod pod, Host host) {
        Placed placed = new Placed(pod, host);
        byNamespace
                .computeIfAbsent(pod.namespace(), unused -> new ArrayList<>())
                .add(placed);
        for (AffinityTerm term : pod.constraints().antiAffinity()) {
            byAntiAffinity
                    .computeIfAbsent(term, unused -> {
                        term.selector().requirements().forEach(requirement -> antiAffinityKeys.add(requirement.key()));
                        return new ArrayList<>();
                    })
                    .add(placed);
        }
    }

    List<Placed> matching(String namespace, Selector selector) {
        return indexes.computeIfAbsent(
                        namespace,
                        unused -> new LabelIndex<>(
                                byNamespace.getOrDefault(namespace, List.of()), placed -> placed.pod.labels()))
                .matching(selector);
    }

    List<Placed> matching(AffinityTerm term) {
        Collection<String> scope =
                term.namespaceSelector() == null ? Set.copyOf(term.namespaces()) : byNamespace.keySet();
        List<Placed> found = new ArrayList<>();
        for (String namespace : scope) {
            if (term.covers(namespaces.apply(namespace))) {
                found.addAll(matching(namespace, term.selector()));
            }
        }
        return found;
    }

    boolean selects(AffinityTerm term, Pod pod) {
        return term.selector().matches(pod.labels()) && term.covers(namespaces.apply(pod.namespace()));
    }

    /** The pods in place that have anti-affinity, by its term. */
    Map<AffinityTerm, List<Placed>> byAntiAffinity() {
        return byAntiAffinity;
    }

    /** Whether any of those terms looks at this label. */
    boolean isWatchedLabel(String key) {
        return antiAffinityKeys.contains(key);
    }

    /** A pod that mounts the claim by name; the scheduler does not count ephemeral volumes. */
    @Nullable
    Key userOf(Key claim) {
        if (claimUsers == null) {
            claimUsers = new HashMap<>();
            for (Pod pod : byNamespace.values().stream()
                    .flatMap(List::stream)
                    .map(Placed::pod)
                    .toList()) {
                for (String name : pod.claims()) {
                    if (!pod.ephemeralClaims().contains(name)) {
                        claimUsers.merge(
                                new Key(pod.namespace(), name), pod.key(), (a, b) -> a.compareTo(b) < 0 ? a : b);
                    }
                }
            }
        }
        return claimUsers.get(claim);
    }

    static String names(Collection<Placed> pods) {
        return Words.some(pods.stream().map(placed -> placed.pod.key()).sorted().toList());
    }
}
