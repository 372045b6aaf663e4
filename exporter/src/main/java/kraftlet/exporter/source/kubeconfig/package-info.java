/** Finds a cluster and its credentials as kubectl does. Internal: not offered to other programs. */
@NullMarked
package kraftlet.exporter.source.kubeconfig;

import org.jspecify.annotations.NullMarked;
