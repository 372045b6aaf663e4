/** Finds a cluster and its credentials as kubectl does. */
@NullMarked
package kraftlet.exporter.source.kubeconfig;

import org.jspecify.annotations.NullMarked;
