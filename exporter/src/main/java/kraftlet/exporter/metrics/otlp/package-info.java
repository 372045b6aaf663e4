/** Pushes the catalogue over OTLP, for clusters that cannot be scraped. */
@NullMarked
package kraftlet.exporter.metrics.otlp;

import org.jspecify.annotations.NullMarked;
