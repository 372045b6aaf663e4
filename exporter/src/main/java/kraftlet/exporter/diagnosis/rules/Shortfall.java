package kraftlet.exporter.diagnosis.rules;

import kraftlet.exporter.model.Key;

/**
 * A controller that cannot create its pods. A Deployment's ReplicaSet is named as the Deployment.
 *
 * @param verdict says since when
 */
public record Shortfall(String kind, Key key, int missing, Verdict verdict) {}
