package kraftlet.exporter.model;

import java.util.Objects;

/** A topology spread constraint that the scheduler must keep (DoNotSchedule). */
public record Spread(
        String topologyKey,
        Selector selector,
        int maxSkew,
        int minDomains,
        boolean honorsAffinity,
        boolean honorsTaints) {

    @Override
    public int hashCode() {
        return Objects.hash(
                KeyedHash.hashCode(topologyKey), selector, maxSkew, minDomains, honorsAffinity, honorsTaints);
    }
}
