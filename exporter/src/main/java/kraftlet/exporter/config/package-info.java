/** Reads configuration files into records, with errors that give the line and quote no value. */
@NullMarked
package kraftlet.exporter.config;

import org.jspecify.annotations.NullMarked;
