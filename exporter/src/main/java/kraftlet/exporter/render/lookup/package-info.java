/** Finds what someone names, stuck or not. */
@NullMarked
package kraftlet.exporter.render.lookup;

import org.jspecify.annotations.NullMarked;
