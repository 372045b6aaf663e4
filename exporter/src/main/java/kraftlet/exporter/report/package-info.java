/** The plain records that every output reads. */
@NullMarked
package kraftlet.exporter.report;

import org.jspecify.annotations.NullMarked;
