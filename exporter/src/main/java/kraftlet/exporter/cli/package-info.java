/** The commands, their configuration, and the wiring of everything else. */
@NullMarked
package kraftlet.exporter.cli;

import org.jspecify.annotations.NullMarked;
