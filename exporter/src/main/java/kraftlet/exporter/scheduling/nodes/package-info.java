/** The nodes, sets of them, and their indexes by label and topology. */
@NullMarked
package kraftlet.exporter.scheduling.nodes;

import org.jspecify.annotations.NullMarked;
