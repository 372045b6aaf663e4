package kraftlet.exporter.model;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/**
 * A ResourceQuota.
 *
 * @param used lacks whatever its controller has not counted yet
 * @param scopes its scopes and its scope selector, each keyed by the scope's name
 */
public record Quota(Key key, Map<String, BigDecimal> hard, Map<String, BigDecimal> used, List<Requirement> scopes)
        implements ClusterObject {}
