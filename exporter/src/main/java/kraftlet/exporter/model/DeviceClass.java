package kraftlet.exporter.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A DeviceClass.
 *
 * @param selectors CEL expressions, all of which a device must satisfy
 * @param extendedResource the extended resource that it serves, or empty
 */
public record DeviceClass(Key key, @Nullable Instant created, List<String> selectors, String extendedResource)
        implements ClusterObject {}
