/** Writes the rules and the dashboards from their sources. It is internal, and no part of the exporter's jar. */
@NullMarked
package kraftlet.exporter.monitoring.generator;

import org.jspecify.annotations.NullMarked;
