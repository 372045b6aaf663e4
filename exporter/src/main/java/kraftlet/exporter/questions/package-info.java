/** Would it fit, and would a drain finish? */
@NullMarked
package kraftlet.exporter.questions;

import org.jspecify.annotations.NullMarked;
