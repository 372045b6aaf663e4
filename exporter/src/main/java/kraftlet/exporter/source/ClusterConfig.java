package kraftlet.exporter.source;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.Context;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import io.fabric8.kubernetes.client.utils.Utils;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cluster and the credentials. Where something is wrong, fabric8 falls back in silence to another context, to
 * plain HTTP or to an in-cluster address. Reporting on the wrong cluster is worse than not starting, so each is an error.
 */
public record ClusterConfig(
        @Nullable Path kubeconfig, @Nullable String context) {

    /** What fabric8 does not tell of a kubeconfig's user: it ignores a tokenFile, and a plugin's failure. */
    private record User(@Nullable Path tokenFile, @Nullable String plugin) {
        static final User NONE = new User(null, null);

        static User of(@Nullable AuthInfo user, Path kubeconfig) {
            if (user == null) {
                return NONE;
            }
            return new User(
                    Utils.isNullOrEmpty(user.getTokenFile())
                            ? null
                            : kubeconfig.toAbsolutePath().resolveSibling(user.getTokenFile()),
                    user.getExec() == null ? null : user.getExec().getCommand());
        }
    }

    /** Reads files and may run a credential plugin, so never on the event loop. */
    Config load() {
        List<Path> files = files();
        String name = files.isEmpty()
                ? "the in-cluster configuration"
                : "kubeconfig " + files.stream().map(Path::toString).collect(Collectors.joining(", "));
        if (files.isEmpty() && (context != null || !isInCluster())) {
            throw new BadInputException("no cluster is configured: found no kubeconfig at "
                    + String.join(", ", Config.getKubeconfigFilenames())
                    + (context == null ? " and this is not a pod" : " for --context")
                    + "; give --kubeconfig, --from-file or --demo");
        }
        try {
            User user = files.isEmpty() ? User.NONE : check(files);
            Config config = kubeconfig == null
                    ? Config.autoConfigure(context)
                    : Config.fromKubeconfig(context, kubeconfig.toFile());
            if (user.tokenFile != null) {
                config.setAutoOAuthToken(Files.readString(user.tokenFile));
            }
            if (user.plugin != null
                    && Stream.of(config.getAutoOAuthToken(), config.getClientCertData(), config.getClientCertFile())
                            .allMatch(Utils::isNullOrEmpty)) {
                throw new BadInputException(
                        "the credential plugin '" + user.plugin + "' gave no credentials; run it by hand to see why");
            }
            return config;
        } catch (IOException e) {
            throw new BadInputException(name + ": cannot read the token file: " + TextFile.problem(e), e);
        } catch (BadInputException e) {
            throw new BadInputException(name + ": " + e.getMessage(), e);
        } catch (RuntimeException e) {
            // The parser's own message quotes the file, which holds credentials.
            Matcher line = Pattern.compile("line:? (\\d+)").matcher(String.valueOf(e.getCause()));
            throw new BadInputException(
                    name + " is not a valid kubeconfig" + (line.find() ? " (line " + line.group(1) + ")" : ""), e);
        }
    }

    private static boolean isInCluster() {
        return System.getenv("KUBERNETES_SERVICE_HOST") != null || System.getenv("KUBERNETES_MASTER") != null;
    }

    private List<Path> files() {
        if (kubeconfig == null) {
            return Config.getKubeconfigFilenames().stream()
                    .map(Path::of)
                    .filter(file -> file.toFile().isFile() && file.toFile().length() > 0)
                    .toList();
        }
        // It is read again whenever the token may have changed, so a pipe will not do.
        if (Files.exists(kubeconfig) && !Files.isRegularFile(kubeconfig)) {
            throw new BadInputException("kubeconfig " + kubeconfig + " is not a regular file");
        }
        try (InputStream in = Files.newInputStream(kubeconfig)) {
            if (in.read() < 0) {
                throw new BadInputException("kubeconfig " + kubeconfig + " is empty");
            }
            return List.of(kubeconfig);
        } catch (IOException e) {
            throw new BadInputException("cannot read kubeconfig " + kubeconfig + ": " + TextFile.problem(e), e);
        }
    }

    /** Checks the context and its server, and returns its user. */
    private User check(List<Path> files) {
        String name = requireNonNullElse(context, "");
        Map<String, Context> contexts = new HashMap<>();
        Map<String, String> servers = new HashMap<>();
        Map<String, User> users = new HashMap<>();
        // Of several files, the first to set something wins.
        for (Path file : files) {
            var parsed = KubeConfigUtils.parseConfig(file.toFile());
            name = name.isEmpty() ? requireNonNullElse(parsed.getCurrentContext(), "") : name;
            all(parsed.getContexts()).forEach(one -> contexts.putIfAbsent(one.getName(), one.getContext()));
            all(parsed.getClusters())
                    .forEach(one ->
                            servers.putIfAbsent(one.getName(), one.getCluster().getServer()));
            all(parsed.getUsers()).forEach(one -> users.putIfAbsent(one.getName(), User.of(one.getUser(), file)));
        }
        Context chosen = contexts.get(name);
        if (chosen == null) {
            throw new BadInputException(
                    context == null
                            ? "current-context names no context; give --context"
                            : "there is no context '" + context + "'");
        }
        String server = servers.get(chosen.getCluster());
        if (server == null) {
            throw new BadInputException("context '" + name + "' names no cluster with a server");
        }
        if (!isHttpAddress(server)) {
            throw new BadInputException("the server '" + server + "' is not an http or https address");
        }
        return users.getOrDefault(chosen.getUser(), User.NONE);
    }

    private static <T> List<T> all(@Nullable List<T> entries) {
        return entries == null ? List.of() : entries;
    }

    private static boolean isHttpAddress(String server) {
        try {
            URI uri = URI.create(server);
            return server.matches("https?://.+") && uri.getHost() != null && uri.getPort() <= 65_535;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
