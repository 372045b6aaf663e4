/** The commands and their options. */
@NullMarked
package kraftlet.exporter.cli;

import org.jspecify.annotations.NullMarked;
