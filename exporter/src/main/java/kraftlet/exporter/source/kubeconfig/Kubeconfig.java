package kraftlet.exporter.source.kubeconfig;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.client.Config;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.source.decode.SyntaxException;
import kraftlet.exporter.source.decode.Tree;
import kraftlet.exporter.source.dump.TextFile;
import org.jspecify.annotations.Nullable;

/**
 * Kubeconfig files, merged as kubectl merges them: the first to define a name wins. fabric8 only finds the files. It
 * refuses some YAML that kubectl takes, runs plugins as it merges, and falls back in silence to another context.
 */
public final class Kubeconfig {
    private record Defined(Tree value, Path file) {}

    private final List<Path> files;
    private final Map<String, Defined> contexts = new TreeMap<>();
    private final Map<String, Defined> clusters = new HashMap<>();
    private final Map<String, Defined> users = new HashMap<>();
    private String currentContext = "";

    private Kubeconfig(List<Path> files) {
        this.files = files;
        for (Path file : files) {
            byte[] text = contents(file);
            try {
                merge(Tree.parse(text), file.toAbsolutePath());
            } catch (SyntaxException e) {
                throw new BadInputException(
                        "kubeconfig " + file + " is not a valid kubeconfig (line " + e.line() + ")", e);
            } catch (BadInputException e) {
                throw new BadInputException("kubeconfig " + file + " is not a valid kubeconfig: " + e.getMessage(), e);
            }
        }
    }

    /** Reads the given file, or else those of KUBECONFIG or ~/.kube/config, of which there may be none. */
    public static Kubeconfig read(@Nullable Path file) {
        if (file == null) {
            return new Kubeconfig(Config.getKubeconfigFilenames().stream()
                    .map(Path::of)
                    .filter(one -> one.toFile().isFile() && one.toFile().length() > 0)
                    .toList());
        }
        return new Kubeconfig(List.of(file));
    }

    private static byte[] contents(Path file) {
        // It is read again whenever the token may have changed, so a pipe will not do.
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new BadInputException("kubeconfig " + file + " is not a regular file");
        }
        try {
            byte[] text = Files.readAllBytes(file);
            if (text.length == 0) {
                throw new BadInputException("kubeconfig " + file + " is empty");
            }
            return text;
        } catch (IOException e) {
            throw new BadInputException("cannot read kubeconfig " + file + ": " + TextFile.problem(e), e);
        }
    }

    private void merge(Tree parsed, Path file) {
        currentContext = currentContext.isEmpty() ? parsed.text("current-context") : currentContext;
        Map.of("context", contexts, "cluster", clusters, "user", users).forEach((section, defined) -> {
            for (Tree entry : parsed.list(section + "s")) {
                defined.putIfAbsent(entry.text("name"), new Defined(entry.get(section), file));
            }
        });
    }

    /** The same files, as they are now. */
    Kubeconfig reread() {
        return new Kubeconfig(files);
    }

    public boolean exists() {
        return !files.isEmpty();
    }

    /** In the order of their names. */
    public List<String> contexts() {
        return List.copyOf(contexts.keySet());
    }

    /** The context that was asked for, or else the current one. It is an error if there is no such context. */
    public String choose(@Nullable String asked) {
        String name = asked == null || asked.isEmpty() ? currentContext : asked;
        if (!contexts.containsKey(name)) {
            throw new BadInputException(this + ": "
                    + (!name.equals(asked) || name.isEmpty()
                            ? "current-context names no context; give --context"
                            : "there is no context '" + asked + "'"));
        }
        return name;
    }

    /** That of a context that exists. */
    public String namespace(String context) {
        String namespace = requireNonNull(contexts.get(context)).value.text("namespace");
        return namespace.isEmpty() ? "default" : namespace;
    }

    Profile profile(String name) {
        Defined context = contexts.get(name);
        Defined cluster = context == null ? null : clusters.get(context.value.text("cluster"));
        if (context == null || cluster == null || cluster.value.text("server").isEmpty()) {
            throw new BadInputException("context '" + name + "' names no cluster with a server");
        }
        String userName = context.value.text("user");
        Defined user = users.get(userName);
        // A server with no scheme is spoken to in plain HTTP, which its author may not expect: it gets no credentials.
        if (user == null || !cluster.value.text("server").contains("://")) {
            user = new Defined(Tree.EMPTY, cluster.file);
        }
        return new Profile(cluster.value, cluster.file, userName, user.value, user.file);
    }

    /** The error for when there are no files. */
    public static BadInputException notFound(String more) {
        return new BadInputException("no cluster is configured: found no kubeconfig at "
                + String.join(", ", Config.getKubeconfigFilenames()) + more
                + "; give --kubeconfig, --from-file or --demo");
    }

    @Override
    public String toString() {
        return "kubeconfig " + files.stream().map(Path::toString).collect(Collectors.joining(", "));
    }
}
