/** The sentences of findings, made from typed culprits. Internal: not offered to other programs. */
@NullMarked
package kraftlet.exporter.diagnosis.wording;

import org.jspecify.annotations.NullMarked;
