package kraftlet.exporter.report;

import java.util.List;
import java.util.Map;

/**
 * What the cluster has and offers, stuck or not.
 *
 * @param wanted how many instances are wanted, by runtime; classes that no runtime claims are among them
 * @param advertised on a hub, the runtimes that it offers in each member cluster
 */
public record Census(
        List<RuntimeStatus> runtimes, Cores cores, Map<String, Integer> wanted, List<Advertisement> advertised) {
    public static final Census NONE = new Census(List.of(), new Cores(0, 0), Map.of(), List.of());

    /** A hub's offer of a runtime in a member cluster. A class that no runtime claims stands for itself. */
    public record Advertisement(String member, String runtime) {}
}
