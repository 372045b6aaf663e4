/** The status page. Each record is what one part of its template shows. */
@NullMarked
package kraftlet.exporter.render.page;

import org.jspecify.annotations.NullMarked;
