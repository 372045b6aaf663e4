/** What would the API server make of this pod? It mirrors the default admission plugins. */
@NullMarked
package kraftlet.exporter.admission;

import org.jspecify.annotations.NullMarked;
