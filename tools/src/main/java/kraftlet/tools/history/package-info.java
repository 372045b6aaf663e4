/** Measures what the history costs. scripts/bench --history runs it. */
package kraftlet.tools.history;
