/** Writes the rules and the dashboards from their sources. */
@NullMarked
package kraftlet.tools.generator;

import org.jspecify.annotations.NullMarked;
