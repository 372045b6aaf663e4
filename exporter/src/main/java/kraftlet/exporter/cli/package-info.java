/** The commands, their options and the configuration file. */
@NullMarked
package kraftlet.exporter.cli;

import org.jspecify.annotations.NullMarked;
