package kraftlet.exporter.model;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** A RuntimeClass: what the API server adds to each pod that names it. */
public record RuntimeClass(
        Key key, Map<String, BigDecimal> overhead, Selector nodeSelector, List<Toleration> tolerations)
        implements ClusterObject {}
