/** One catalogue of metrics, read off the report, and its adapter to Prometheus. */
@NullMarked
package kraftlet.exporter.metrics;

import org.jspecify.annotations.NullMarked;
