package kraftlet.exporter.render.lookup;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the cluster has under the names in a filter.
 *
 * @param summary such as "shop: 3 of 5 running" or "ns-c3/db-5 is running"; null if it has nothing
 * @param wanted how many instances and pods are wanted there, of which {@code running} run
 * @param nearest if it has nothing, the names that may have been meant, the likeliest first
 */
public record Match(
        @Nullable String summary,
        int wanted,
        int running,
        @JsonInclude(Include.NON_EMPTY) List<Name> nearest) {

    public Match {
        nearest = requireNonNullElse(nearest, List.of());
    }

    /** "; did you mean workload shop or project shops?", or nothing. */
    public static String offer(List<Name> nearest) {
        return nearest.isEmpty()
                ? ""
                : nearest.stream().map(Name::toString).collect(joining(" or ", "; did you mean ", "?"));
    }
}
