/** Runs the rules over a cluster, keeps the findings' clocks, and remembers what no object records. */
@NullMarked
package kraftlet.exporter.diagnosis.engine;

import org.jspecify.annotations.NullMarked;
