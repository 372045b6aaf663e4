package kraftlet.exporter.model;

/** A topology spread constraint that the scheduler must keep (DoNotSchedule). */
public record Spread(
        String topologyKey,
        Selector selector,
        int maxSkew,
        int minDomains,
        boolean honorsAffinity,
        boolean honorsTaints) {}
