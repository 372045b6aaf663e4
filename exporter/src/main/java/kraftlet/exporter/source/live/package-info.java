/** Lists and watches a live cluster. */
@NullMarked
package kraftlet.exporter.source.live;

import org.jspecify.annotations.NullMarked;
