/** One view of the report, written as JSON, text or HTML, and read back from another exporter's JSON. */
@NullMarked
package kraftlet.exporter.render;

import org.jspecify.annotations.NullMarked;
