package kraftlet.exporter.model;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Amounts of resources: cpu in thousandths of a core, everything else in whole units. */
public record Resources(long cpu, long memory, long pods, Map<String, Long> others) {
    public static final String CPU = "cpu";
    public static final String MEMORY = "memory";
    public static final String PODS = "pods";
    /** How many resources a pod that is asked about may name. */
    public static final int MOST_NAMES = 32;

    public static final Resources NONE = new Resources(0, 0, 0, Map.of());

    /** A running total, which makes no object for each amount that is added. */
    public static final class Sum {
        private long cpu;
        private long memory;
        private long pods;
        private Resources others = NONE;

        public void add(Resources more) {
            if (more.others.isEmpty()) {
                cpu = Resources.add(cpu, more.cpu);
                memory = Resources.add(memory, more.memory);
                pods = Resources.add(pods, more.pods);
            } else {
                others = others.plus(more);
            }
        }

        public Resources total() {
            return others.plus(new Resources(cpu, memory, pods, Map.of()));
        }
    }

    public static Resources of(Map<String, BigDecimal> quantities) {
        Map<String, Long> amounts = new HashMap<>();
        quantities.forEach((name, value) -> amounts.put(name, Quantity.amount(name, value)));
        return new Resources(take(amounts, CPU), take(amounts, MEMORY), take(amounts, PODS), Immutable.map(amounts));
    }

    private static long take(Map<String, Long> amounts, String name) {
        return requireNonNullElse(amounts.remove(name), 0L);
    }

    public long get(String name) {
        return switch (name) {
            case CPU -> cpu;
            case MEMORY -> memory;
            case PODS -> pods;
            default -> others.getOrDefault(name, 0L);
        };
    }

    /** The resources of which there is some, in a fixed order. */
    public List<String> names() {
        return Stream.of(Stream.of(CPU, MEMORY), others.keySet().stream().sorted(), Stream.of(PODS))
                .flatMap(names -> names)
                .filter(name -> get(name) > 0)
                .toList();
    }

    public Resources plus(Resources more) {
        Map<String, Long> merged = others;
        if (!more.others.isEmpty()) {
            merged = new HashMap<>(others);
            for (Map.Entry<String, Long> entry : more.others.entrySet()) {
                merged.merge(entry.getKey(), entry.getValue(), Resources::add);
            }
        }
        return new Resources(add(cpu, more.cpu), add(memory, more.memory), add(pods, more.pods), merged);
    }

    /** What is left, and zero of whatever is overcommitted. */
    public Resources less(Resources used) {
        Map<String, Long> left = others;
        if (!used.others.isEmpty()) {
            left = new HashMap<>(others);
            left.replaceAll((name, amount) -> Math.max(0, amount - used.get(name)));
        }
        return new Resources(
                Math.max(0, cpu - used.cpu), Math.max(0, memory - used.memory), Math.max(0, pods - used.pods), left);
    }

    public boolean fitsIn(Resources room) {
        return cpu <= room.cpu
                && memory <= room.memory
                && pods <= room.pods
                && (others.isEmpty()
                        || others.entrySet().stream().allMatch(other -> other.getValue() <= room.get(other.getKey())));
    }

    // Virtual nodes advertise absurd amounts, and a sum that wrapped round would read as free room.
    private static long add(long a, long b) {
        long sum = a + b;
        return sum < 0 ? Long.MAX_VALUE : sum;
    }
}
