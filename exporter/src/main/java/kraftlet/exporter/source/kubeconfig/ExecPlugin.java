package kraftlet.exporter.source.kubeconfig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Tree;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs a credential plugin as kubectl does: with no shell, with KUBERNETES_EXEC_INFO, and with the user's stderr. */
final class ExecPlugin {
    private static final int LONGEST_OUTPUT = 1 << 20;
    private static final String CLUSTER_EXTENSION = "client.authentication.k8s.io/exec";

    // Long enough for a person to log in.
    private static final Duration AT_A_TERMINAL = Duration.ofMinutes(5);

    private final Profile profile;
    private final Tree exec;

    ExecPlugin(Profile profile) {
        this.profile = profile;
        this.exec = profile.user().get("exec");
    }

    /** @param terminal whether there is a person to ask */
    Issued run(Duration limit, boolean terminal) {
        if (!terminal && "Always".equals(exec.text("interactiveMode"))) {
            throw failure("needs a terminal (interactiveMode: Always)");
        }
        boolean interactive = terminal && !"Never".equals(exec.text("interactiveMode"));
        return parse(output(start(interactive), interactive ? AT_A_TERMINAL : limit));
    }

    private Process start(boolean interactive) {
        String program = exec.text("command");
        List<String> command = new ArrayList<>();
        command.add(
                program.contains(File.separator)
                        ? profile.userFile().resolveSibling(program).toString()
                        : program);
        exec.list("args").forEach(argument -> command.add(argument.text()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectError(Redirect.INHERIT)
                .redirectInput(interactive ? Redirect.INHERIT : Redirect.PIPE);
        try {
            exec.list("env").forEach(one -> builder.environment().put(one.text("name"), one.text("value")));
            builder.environment().put("KUBERNETES_EXEC_INFO", execInfo(interactive));
            Process process = builder.start();
            process.getOutputStream().close();
            return process;
        } catch (IllegalArgumentException e) {
            throw failure("has an env entry that no environment can hold");
        } catch (IOException e) {
            String reason = String.valueOf(e.getMessage()).replaceFirst(".*error[=:] ?\\d+,? ", "");
            String hint = exec.text("installHint").strip().replaceAll("\\s+", " ");
            throw failure("cannot be run: " + reason + (hint.isEmpty() ? "" : ". " + hint));
        }
    }

    private String execInfo(boolean interactive) {
        Map<String, Object> spec = new LinkedHashMap<>();
        if (exec.flag("provideClusterInfo")) {
            spec.put("cluster", clusterInfo());
        }
        spec.put("interactive", interactive);
        Map<String, Object> info = new LinkedHashMap<>();
        info.put("kind", "ExecCredential");
        info.put("apiVersion", exec.text("apiVersion"));
        info.put("spec", spec);
        return JsonMapper.shared().writeValueAsString(info);
    }

    private Map<String, Object> clusterInfo() {
        Tree cluster = profile.cluster();
        Map<String, Object> info = new LinkedHashMap<>();
        info.put("server", cluster.text("server"));
        info.put("tls-server-name", cluster.text("tls-server-name"));
        info.put("insecure-skip-tls-verify", cluster.flag("insecure-skip-tls-verify"));
        info.put(
                "certificate-authority-data",
                Base64.getEncoder().encodeToString(profile.tls().authorities().getBytes(ISO_8859_1)));
        info.put("proxy-url", cluster.text("proxy-url"));
        info.put("disable-compression", cluster.flag("disable-compression"));
        info.values().removeAll(List.of("", false));
        cluster.list("extensions").stream()
                .filter(extension -> CLUSTER_EXTENSION.equals(extension.text("name")))
                .forEach(extension ->
                        info.put("config", extension.get("extension").value()));
        return info;
    }

    private byte[] output(Process process, Duration limit) {
        // A read of a pipe cannot time out, so it has a thread of its own.
        FutureTask<byte[]> reading = new FutureTask<>(() -> {
            try (InputStream out = process.getInputStream()) {
                byte[] bytes = out.readNBytes(LONGEST_OUTPUT);
                out.close();
                process.waitFor();
                return bytes;
            }
        });
        Credentials.inBackground(reading);
        try {
            byte[] bytes = reading.get(limit.toMillis(), TimeUnit.MILLISECONDS);
            if (process.exitValue() != 0) {
                throw failure("gave no credentials: it exited with status " + process.exitValue());
            }
            return bytes;
        } catch (TimeoutException e) {
            throw failure("gave no credentials in " + Text.duration(limit.toSeconds()) + ", and was stopped");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("was interrupted");
        } catch (ExecutionException e) {
            throw failure("gave no credentials: its output cannot be read");
        } finally {
            if (process.isAlive()) {
                List<ProcessHandle> descendants = process.descendants().toList();
                process.toHandle().destroyForcibly();
                descendants.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }

    private Issued parse(byte[] output) {
        Issued issued;
        try {
            JsonNode status = JsonMapper.shared().readTree(output).path("status");
            String expires = status.path("expirationTimestamp").stringValue("");
            issued = new Issued(
                    status.path("token").stringValue("").strip(),
                    status.path("clientCertificateData").stringValue(""),
                    status.path("clientKeyData").stringValue(""),
                    expires.isEmpty()
                            ? Instant.MAX
                            : OffsetDateTime.parse(expires).toInstant());
        } catch (RuntimeException e) {
            // The parser's own message quotes the output, which may hold credentials.
            throw failure("gave no credentials: its output is not an ExecCredential in JSON");
        }
        if (issued.certificate().isEmpty() != issued.key().isEmpty()) {
            throw failure("gave only one of a client certificate and its key");
        }
        if (issued.token().isEmpty() && issued.key().isEmpty()) {
            throw failure("gave no credentials; run it by hand to see why");
        }
        return issued;
    }

    private BadInputException failure(String problem) {
        return new BadInputException("the credential plugin '" + exec.text("command") + "' " + problem);
    }
}
