/** The kube-scheduler's filters, as data in and data out: a pod fits on these nodes, or is blocked by this culprit. */
@NullMarked
package kraftlet.exporter.scheduling;

import org.jspecify.annotations.NullMarked;
