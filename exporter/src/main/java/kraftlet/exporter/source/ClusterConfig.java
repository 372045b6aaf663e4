package kraftlet.exporter.source;

import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.NamedAuthInfo;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import kraftlet.exporter.model.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cluster and the credentials. fabric8 falls back in silence where something is wrong, to another context or
 * to an in-cluster address; reporting on the wrong cluster is worse than not starting, so each fallback is an error here.
 */
public record ClusterConfig(
        @Nullable Path kubeconfig, @Nullable String context) {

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
            Config config = kubeconfig == null
                    ? Config.autoConfigure(context)
                    : Config.fromKubeconfig(context, kubeconfig.toFile());
            if (!files.isEmpty()) {
                complete(config, files);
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
        try (InputStream in = Files.newInputStream(kubeconfig)) {
            if (Files.isDirectory(kubeconfig) || (Files.isRegularFile(kubeconfig) && in.read() < 0)) {
                throw new BadInputException(
                        "kubeconfig " + kubeconfig + (Files.isDirectory(kubeconfig) ? " is a directory" : " is empty"));
            }
            return List.of(kubeconfig);
        } catch (IOException e) {
            throw new BadInputException("cannot read kubeconfig " + kubeconfig + ": " + TextFile.problem(e), e);
        }
    }

    private void complete(Config config, List<Path> files) throws IOException {
        NamedContext chosen = config.getCurrentContext();
        if (chosen == null || (context != null && !context.equals(chosen.getName()))) {
            throw new BadInputException(
                    context == null
                            ? "current-context names no context; give --context"
                            : "there is no context '" + context + "'");
        }
        boolean hasServer = false;
        boolean hasUser = false;
        for (Path file : files) {
            var parsed = KubeConfigUtils.parseConfig(file.toFile());
            hasServer |= parsed.getClusters().stream()
                    .anyMatch(cluster ->
                            cluster.getName().equals(chosen.getContext().getCluster())
                                    && cluster.getCluster().getServer() != null);
            for (NamedAuthInfo user : parsed.getUsers()) {
                if (!hasUser && user.getName().equals(chosen.getContext().getUser())) {
                    hasUser = true;
                    readTokenFile(config, user.getUser(), file);
                }
            }
        }
        if (!hasServer) {
            throw new BadInputException("context '" + chosen.getName() + "' names no cluster with a server");
        }
    }

    /** fabric8 does not know a user's tokenFile. */
    private static void readTokenFile(Config config, @Nullable AuthInfo user, Path kubeconfig) throws IOException {
        if (user != null && user.getTokenFile() != null && !user.getTokenFile().isEmpty()) {
            config.setAutoOAuthToken(
                    Files.readString(kubeconfig.toAbsolutePath().resolveSibling(user.getTokenFile()))
                            .strip());
        }
    }
}
