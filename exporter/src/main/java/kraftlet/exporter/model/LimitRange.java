package kraftlet.exporter.model;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** A LimitRange, with the defaults that the API server fills in. */
public record LimitRange(Key key, List<Limit> limits) implements ClusterObject {
    /**
     * One of its entries.
     *
     * @param type Container, Pod or PersistentVolumeClaim
     */
    public record Limit(
            String type,
            Map<String, BigDecimal> min,
            Map<String, BigDecimal> max,
            Map<String, BigDecimal> maxRatio,
            Map<String, BigDecimal> defaultRequests,
            Map<String, BigDecimal> defaultLimits) {}
}
