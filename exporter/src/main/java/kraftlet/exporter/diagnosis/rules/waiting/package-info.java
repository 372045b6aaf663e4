/**
 * The ordered rules for what has no node: Instances without a pod, pods that wait, and pods that are never made. This
 * package is internal, and may change in any release.
 */
@NullMarked
package kraftlet.exporter.diagnosis.rules.waiting;

import org.jspecify.annotations.NullMarked;
