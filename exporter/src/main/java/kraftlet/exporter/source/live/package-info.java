/** Lists and watches a live cluster. Internal: not offered to other programs. */
@NullMarked
package kraftlet.exporter.source.live;

import org.jspecify.annotations.NullMarked;
