/** The ordered rules for what has no node: Instances without a pod, pods that wait, and pods that are never made. */
@NullMarked
package kraftlet.exporter.diagnosis.rules.waiting;

import org.jspecify.annotations.NullMarked;
