/**
 * Starts the real programs that the integration tests run against, on loopback and on free ports.
 *
 * <p>Whatever starts a program is {@link java.lang.AutoCloseable}, returns once the program answers, and keeps its log
 * under {@code exporter/target/it}. No program outlives the JVM that started it.
 */
package kraftlet.exporter.testkit;
