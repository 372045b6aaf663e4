/** Places pods one after another on a fork of the cluster: copies of one pod, or the pods of drained nodes. */
@NullMarked
package kraftlet.exporter.scheduling.placement;

import org.jspecify.annotations.NullMarked;
