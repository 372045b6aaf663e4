package kraftlet.exporter.source;

import java.time.Instant;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Coverage;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.source.dump.DumpCoverage;
import kraftlet.exporter.source.kinds.Contents;
import kraftlet.exporter.source.kinds.InventoryBuilder;
import org.jspecify.annotations.Nullable;

/** A cluster read from a file. It never changes, so it is always live, with age 0. */
public final class Dump implements Source {
    private final Map<ApiResource, Contents> contents;
    private final List<String> warnings;
    private final @Nullable Instant taken;
    private @Nullable Inventory inventory;
    private Coverage coverage = Coverage.WHOLE;

    /** @param contents the resources that the dump covers; nothing is concluded from the lack of any other */
    Dump(Map<ApiResource, Contents> contents, List<String> warnings, @Nullable Instant taken) {
        this.contents = contents;
        this.warnings = warnings;
        this.taken = taken;
    }

    /** Its newest timestamp, if its nodes have heartbeats to show that it was taken about then. */
    public Optional<Instant> taken() {
        return Optional.ofNullable(taken);
    }

    /** What the user should know of its files, a line each, such as that they seem to be of two clusters. */
    public List<String> warnings() {
        return warnings;
    }

    /** How many objects of that resource were read. */
    public int count(ApiResource resource) {
        return contents.getOrDefault(resource, Contents.EMPTY).objects().size();
    }

    @Override
    public Snapshot snapshot(Instant now) {
        if (inventory == null) {
            inventory = new InventoryBuilder().take(contents, EnumSet.allOf(ApiResource.class), now);
            coverage = DumpCoverage.of(inventory, contents.keySet(), now.equals(taken) ? taken : null);
        }
        Map<ApiResource, SourceHealth> sources = new EnumMap<>(ApiResource.class);
        for (ApiResource resource : ApiResource.values()) {
            if (resource.isSupplementary() && !contents.containsKey(resource)) {
                continue;
            }
            boolean listed = resource.isRequired() || contents.containsKey(resource);
            sources.put(
                    resource,
                    new SourceHealth(
                            SourceHealth.State.LIVE,
                            listed,
                            Instant.MAX,
                            null,
                            contents.getOrDefault(resource, Contents.EMPTY)
                                    .unreadable()
                                    .size(),
                            ""));
        }
        return new Snapshot(inventory, sources, coverage);
    }
}
