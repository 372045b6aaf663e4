/** Small immutable records of what the cluster holds, with Kubernetes' own rules for selectors and quantities. */
@NullMarked
package kraftlet.exporter.model;

import org.jspecify.annotations.NullMarked;
