package kraftlet.exporter.diagnosis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The domains of one topology key, numbered, so that a pass over all nodes compares numbers and looks up no label. */
final class Topology {
    static final int NONE = -1;

    private final int[] domainOfHost;
    private final List<String> names = new ArrayList<>();

    Topology(String key, List<Host> hosts) {
        domainOfHost = new int[hosts.size()];
        Map<String, Integer> numbers = new HashMap<>();
        for (Host host : hosts) {
            String value = host.label(key);
            if (value != null && numbers.putIfAbsent(value, names.size()) == null) {
                names.add(value);
            }
            domainOfHost[host.index()] = numbers.getOrDefault(value, NONE);
        }
    }

    /** {@link #NONE} for a node without the label. */
    int of(Host host) {
        return domainOfHost[host.index()];
    }

    int size() {
        return names.size();
    }

    /** The domains of those nodes that have one, by name. */
    SortedMap<String, Integer> domainsOf(List<Host> hosts) {
        SortedMap<String, Integer> domains = new TreeMap<>();
        hosts.stream()
                .mapToInt(this::of)
                .filter(domain -> domain != NONE)
                .distinct()
                .forEach(domain -> domains.put(name(domain), domain));
        return domains;
    }

    String name(int domain) {
        return names.get(domain);
    }
}
