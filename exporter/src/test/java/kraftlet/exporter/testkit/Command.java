package kraftlet.exporter.testkit;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A command line, to run to its end or to start in the background. */
public final class Command {
    private final String name;
    private final ProcessBuilder builder;
    private String stdin = "";
    private Duration timeout = Duration.ofMinutes(3);

    /** What a finished program left. */
    public record Result(String command, int exitCode, String stdout, String stderr) {
        /** The standard output of a program that must have succeeded. */
        public String output() {
            if (exitCode != 0) {
                throw new AssertionError("%s exited with %d:%n%s%s".formatted(command, exitCode, stdout, stderr));
            }
            return stdout;
        }
    }

    private Command(Path program) {
        name = program.getFileName().toString();
        builder = new ProcessBuilder(program.toString());
        Map<String, String> env = builder.environment();
        // A test must never reach the cluster or the collector of the person who runs it.
        env.keySet().removeIf(key -> key.startsWith("KUBERNETES_") || key.startsWith("OTEL_"));
        env.keySet().removeIf(key -> key.startsWith("HELM_KUBE") || key.matches("(?i)(https?|all)_proxy"));
        env.put("KUBECONFIG", Repository.path("exporter/target/no-kubeconfig").toString());
        env.put(
                "PATH",
                Tools.searchPath().stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    }

    /** A tool by name, as {@link Tools} finds it. Arguments may be paths or numbers. */
    public static Command of(String tool, Object... args) {
        return of(Tools.find(tool), args);
    }

    public static Command of(Path program, Object... args) {
        return new Command(program).args(args);
    }

    public Command args(Object... args) {
        return args(Arrays.asList(args));
    }

    public Command args(List<?> args) {
        args.forEach(arg -> builder.command().add(arg.toString()));
        return this;
    }

    public Command env(String key, Object value) {
        builder.environment().put(key, value.toString());
        return this;
    }

    public Command env(Map<String, String> values) {
        builder.environment().putAll(values);
        return this;
    }

    public Command withoutEnv(String key) {
        builder.environment().remove(key);
        return this;
    }

    public Command in(Path folder) {
        builder.directory(folder.toFile());
        return this;
    }

    public Command stdin(String text) {
        stdin = text;
        return this;
    }

    /** How long {@link #run} waits; three minutes unless set. */
    public Command timeout(Duration limit) {
        timeout = limit;
        return this;
    }

    public Result run() {
        Path folder = Scratch.folder(name);
        Path stdout = folder.resolve("stdout");
        Path stderr = folder.resolve("stderr");
        builder.redirectErrorStream(false).redirectOutput(stdout.toFile());
        Result result;
        try (Program program = launch(builder.redirectError(stderr.toFile()), stderr)) {
            int exitCode = program.awaitExit(timeout);
            result = new Result(toString(), exitCode, Scratch.read(stdout), Scratch.read(stderr));
        }
        Scratch.delete(folder);
        return result;
    }

    /** Starts it in the background, with both of its outputs in one log. */
    public Program start() {
        Path log = Scratch.folder(name).resolve("log");
        return launch(builder.redirectErrorStream(true).redirectOutput(log.toFile()), log);
    }

    private Program launch(ProcessBuilder redirected, Path log) {
        Path input = Scratch.write(log.resolveSibling("stdin"), stdin);
        try {
            return new Program(name, redirected.redirectInput(input.toFile()).start(), log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return String.join(" ", builder.command());
    }
}
