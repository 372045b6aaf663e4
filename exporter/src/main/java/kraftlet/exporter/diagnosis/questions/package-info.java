/**
 * Answers questions about the future of a snapshot: whether something would fit, and whether nodes can be drained.
 * This package is internal, and may change in any release.
 */
@NullMarked
package kraftlet.exporter.diagnosis.questions;

import org.jspecify.annotations.NullMarked;
