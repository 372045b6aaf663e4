/** Asks one cluster or a fleet once, by reading it or through a running exporter. */
@NullMarked
package kraftlet.exporter.app.query;

import org.jspecify.annotations.NullMarked;
