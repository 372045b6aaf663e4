/** Reads what admission needs of a pod. */
@NullMarked
package kraftlet.exporter.source.kinds.admission;

import org.jspecify.annotations.NullMarked;
