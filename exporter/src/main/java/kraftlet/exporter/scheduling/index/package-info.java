/** The look-up structures behind a cluster index. */
@NullMarked
package kraftlet.exporter.scheduling.index;

import org.jspecify.annotations.NullMarked;
