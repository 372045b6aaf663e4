package kraftlet.exporter.model;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The cluster as last seen, and how fresh each part of that is. */
public record Snapshot(Inventory inventory, Map<ApiResource, SourceHealth> sources, Coverage coverage) {
    private static final SourceHealth NOT_READ =
            new SourceHealth(SourceHealth.State.LIVE, false, Instant.MAX, null, 0, "");

    /** A supplementary resource that has no entry in {@code sources}, as in a dump without it, is live and not listed. */
    public SourceHealth health(ApiResource resource) {
        SourceHealth health = sources.get(resource);
        return health == null && resource.isSupplementary() ? NOT_READ : requireNonNull(health);
    }

    /** Whether the required resources have been listed, and each other primary one has answered or failed. */
    public boolean isReady() {
        return sources.entrySet().stream()
                .allMatch(source -> source.getKey().isRequired()
                        ? source.getValue().listed()
                        : source.getKey().isSupplementary() || source.getValue().state() != SourceHealth.State.SYNCING);
    }

    /** Whether a diagnosis of the two would agree. A mere confirmation changes nothing. */
    @SuppressWarnings("ReferenceEquality") // A source keeps its inventory while nothing changes, so that this is cheap.
    public boolean isSameAs(Snapshot other) {
        return inventory == other.inventory
                && sources.entrySet().stream()
                        .allMatch(source -> source.getValue().state()
                                == other.health(source.getKey()).state());
    }

    /** The last moment, no later than now, at which all these views followed the cluster. */
    public Instant seenUntil(Instant now, List<ApiResource> resources) {
        Instant until = now;
        for (ApiResource resource : resources) {
            Instant lost = health(resource).lost();
            until = lost == null ? until : Times.earlier(until, lost);
        }
        return until;
    }
}
