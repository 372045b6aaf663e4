/** What narrowing the nodes for a pod can find: that it fits, or the culprit that blocks it. */
@NullMarked
package kraftlet.exporter.scheduling.result;

import org.jspecify.annotations.NullMarked;
