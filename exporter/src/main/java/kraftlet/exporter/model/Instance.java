package kraftlet.exporter.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An Instance object.
 *
 * @param expectsPod false while it is being deleted or suspended, and for anything but a sandbox
 * @param changed the latest of its creation and its conditions' transitions
 * @param refusals the reason of each condition that is False, by type
 */
public record Instance(
        Key key,
        String runtimeClass,
        boolean expectsPod,
        List<String> gates,
        boolean ready,
        @Nullable Instant changed,
        Map<String, String> refusals)
        implements ClusterObject {}
