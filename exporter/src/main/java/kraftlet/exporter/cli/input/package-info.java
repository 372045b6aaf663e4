/** Reads what options are given: the configuration file, other small files and durations. */
@NullMarked
package kraftlet.exporter.cli.input;

import org.jspecify.annotations.NullMarked;
