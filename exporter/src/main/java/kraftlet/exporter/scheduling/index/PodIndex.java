package kraftlet.exporter.scheduling.index;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.scheduling.nodes.Lazy;
import kraftlet.exporter.scheduling.nodes.NodeIndex;
import kraftlet.exporter.scheduling.nodes.Placed;
import kraftlet.exporter.scheduling.nodes.Postings;

/** The snapshot's bound pods, as the rules between pods need to find them. Each part is built on first use. */
public final class PodIndex {
    /** So many pods are compared with every term before the terms are indexed. Most diagnoses ask about fewer. */
    private static final int SCANS = 8;

    private final PodsByNode pods;
    private final NodeIndex nodes;
    private final Map<String, Namespace> namespaces = new HashMap<>();
    private final Lazy<PodTable> all;
    private final Lazy<Map<String, Postings>> byNamespace;
    private final Map<String, PodTable> tables = new ConcurrentHashMap<>();
    private final Lazy<Map<Key, List<Placed>>> claimUsers = new Lazy<>(this::findClaimUsers);
    private final Lazy<List<Placed>> withAntiAffinity;
    private final Lazy<AntiAffinityIndex> antiAffinity;
    private final AtomicInteger scans = new AtomicInteger();

    public PodIndex(PodsByNode pods, List<Namespace> known, NodeIndex nodes) {
        this.pods = pods;
        this.nodes = nodes;
        withAntiAffinity = new Lazy<>(pods::withAntiAffinity);
        known.forEach(namespace -> namespaces.put(namespace.name(), namespace));
        all = new Lazy<>(() -> new PodTable(pods.all()));
        byNamespace = new Lazy<>(pods::byNamespace);
        antiAffinity = new Lazy<>(() -> new AntiAffinityIndex(withAntiAffinity(), nodes));
    }

    public Namespace namespace(String name) {
        Namespace namespace = namespaces.get(name);
        return namespace != null ? namespace : Namespace.named(name);
    }

    PodsByNode pods() {
        return pods;
    }

    PodTable all() {
        return all.get();
    }

    PodTable in(String namespace) {
        Postings positions = byNamespace.get().get(namespace);
        return positions == null
                ? PodTable.EMPTY
                : tables.computeIfAbsent(namespace, unused -> new PodTable(pods.at(positions)));
    }

    List<Placed> withAntiAffinity() {
        return withAntiAffinity.get();
    }

    /** An index that has at least the terms that select such a pod. */
    AntiAffinityIndex antiAffinityFor(Namespace namespace, Map<String, String> labels) {
        if (antiAffinity.isComputed() || scans.incrementAndGet() > SCANS) {
            return antiAffinity.get();
        }
        List<Placed> objecting = new ArrayList<>();
        for (Placed one : withAntiAffinity()) {
            List<AffinityTerm> terms = one.pod().constraints().antiAffinity();
            for (int i = 0; i < terms.size(); i++) {
                if (terms.get(i).covers(namespace) && terms.get(i).selector().matches(labels)) {
                    objecting.add(one);
                    break;
                }
            }
        }
        return new AntiAffinityIndex(objecting, nodes);
    }

    boolean watches(String label) {
        return antiAffinity.get().watches(label);
    }

    List<Placed> usersOf(Key claim) {
        return claimUsers.get().getOrDefault(claim, List.of());
    }

    private Map<Key, List<Placed>> findClaimUsers() {
        Map<Key, List<Placed>> users = new HashMap<>();
        for (Placed one : pods.withClaims()) {
            for (String name : one.pod().claims()) {
                users.computeIfAbsent(new Key(one.pod().namespace(), name), unused -> new ArrayList<>(1))
                        .add(one);
            }
        }
        return users;
    }
}
