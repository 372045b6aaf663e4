/** The views, written for a person at a terminal. */
@NullMarked
package kraftlet.exporter.render.text;

import org.jspecify.annotations.NullMarked;
