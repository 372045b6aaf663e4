package kraftlet.exporter.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ConditionTimeoutException;
import org.awaitility.core.TerminalFailureException;

/** A running program and its log. Closing it kills it, and so does the end of this JVM. */
public final class Program implements AutoCloseable {
    private static final int LOG_LINES_SHOWN = 40;

    private final String name;
    private final Process process;
    private final Path log;

    Program(String name, Process process, Path log) throws IOException {
        this.name = name;
        this.process = process;
        this.log = log;
        // A shutdown hook does not run when the JVM is killed, but the pipe that this shell reads closes.
        Process guard = new ProcessBuilder("sh", "-c", "trap '' INT HUP; read -r _; kill -KILL " + process.pid())
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
        var unused = process.onExit().thenRun(guard::destroyForcibly);
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public String log() {
        return Scratch.read(log);
    }

    /**
     * Waits for a condition, reading a failed request as "not yet". If the program exits or time runs out, it is
     * killed and the failure shows its log.
     */
    public Program await(String what, Callable<Boolean> condition) {
        try {
            Wait.patiently()
                    .ignoreExceptionsInstanceOf(UncheckedIOException.class)
                    .failFast(() -> !isAlive())
                    .until(condition);
            return this;
        } catch (ConditionTimeoutException | TerminalFailureException e) {
            String problem = isAlive() ? "timed out" : "exited with " + process.exitValue();
            kill();
            throw failure(problem + " while waiting until " + what);
        }
    }

    /** Waits until the URL answers 200. */
    public Program awaitOk(String url) {
        return await(url + " answers 200", () -> Http.get(url).statusCode() == 200);
    }

    /** Returns the exit code. */
    public int awaitExit(Duration limit) {
        try {
            if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                throw failure("still runs after " + limit);
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Sends SIGTERM and returns the exit code; fails if it takes longer than the limit. */
    public int terminate(Duration limit) {
        process.destroy();
        return awaitExit(limit);
    }

    /** Sends SIGKILL, also to its children, and waits for its end. */
    public void kill() {
        List<ProcessHandle> children = isAlive() ? process.descendants().toList() : List.of();
        process.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    @Override
    public void close() {
        kill();
    }

    private AssertionError failure(String problem) {
        List<String> lines = log().lines().toList();
        String tail = String.join("\n", lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size()));
        return new AssertionError("%s %s. The end of %s:%n%s".formatted(name, problem, log, tail));
    }
}
