/** The rules for what has a node and is not running, or is not leaving. */
@NullMarked
package kraftlet.exporter.diagnosis.rules.stranded;

import org.jspecify.annotations.NullMarked;
