/** The look-up structures behind a cluster index. Internal: not offered to other programs. */
@NullMarked
package kraftlet.exporter.scheduling.index;

import org.jspecify.annotations.NullMarked;
