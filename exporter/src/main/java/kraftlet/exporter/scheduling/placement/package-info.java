/**
 * Places pods one after another on a fork of the cluster: copies of one pod, or the pods of drained nodes. This package
 * is internal, and may change in any release.
 */
@NullMarked
package kraftlet.exporter.scheduling.placement;

import org.jspecify.annotations.NullMarked;
