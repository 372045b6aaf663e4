/** The benchmark that scripts/bench runs. It needs Linux, since it reads /proc. */
package kraftlet.tools.bench;
