package kraftlet.exporter.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import kraftlet.exporter.app.query.ExporterCredentials;
import kraftlet.exporter.cli.input.GoDuration;
import kraftlet.exporter.cli.input.InputFile;
import kraftlet.exporter.model.BadInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to log in to a running exporter, and how long to wait for any server. */
final class ClientOptions {
    @Option(
            names = "--server.ca-file",
            paramLabel = "FILE",
            description = "The authority of the exporter's certificate (default: the system's).")
    private @Nullable Path ca;

    @Option(
            names = "--server.tls-name",
            paramLabel = "NAME",
            description = "The name in that certificate, if it is not the URL's host.")
    private String tlsName = "";

    @Option(
            names = "--server.insecure-skip-verify",
            description = "Take any certificate, as for an exporter that signs its own.")
    private boolean unverified;

    @Option(
            names = "--server.token-file",
            paramLabel = "FILE",
            description = "A Kubernetes token, sent only over https (default: the variable "
                    + ExporterCredentials.TOKEN_VARIABLE + ").")
    private @Nullable Path token;

    @Option(names = "--server.cert-file", paramLabel = "FILE", description = "A client certificate.")
    private @Nullable Path certificate;

    @Option(names = "--server.key-file", paramLabel = "FILE", description = "Its key.")
    private @Nullable Path key;

    @Option(names = "--server.user", paramLabel = "USER", description = "A user for basic auth.")
    private String user = "";

    @Option(
            names = "--server.password-file",
            paramLabel = "FILE",
            description = "Its password (default: the variable " + ExporterCredentials.PASSWORD_VARIABLE + ").")
    private @Nullable Path password;

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            converter = GoDuration.class,
            description = "How long a cluster or an exporter may take to answer (default: 20s).")
    private Duration timeout = Duration.ofSeconds(20);

    Duration timeout() {
        if (timeout.isZero()) {
            throw new BadInputException("--timeout must be more than 0");
        }
        return timeout;
    }

    void checkUse(boolean hasServer) {
        boolean given = unverified
                || !(tlsName + user).isEmpty()
                || Stream.of(ca, certificate, key, password, token).anyMatch(Objects::nonNull);
        if (given && !hasServer) {
            throw new BadInputException("the --server.* options go with --server");
        }
    }

    ExporterCredentials credentials(Console console) {
        if ((certificate == null) != (key == null)) {
            throw new BadInputException("--server.cert-file and --server.key-file go together");
        }
        if (unverified && ca != null) {
            throw new BadInputException(
                    "--server.insecure-skip-verify would ignore --server.ca-file; give one of them");
        }
        if (token != null && !user.isEmpty()) {
            throw new BadInputException("give --server.token-file or --server.user, and not both");
        }
        String keyText = read(key);
        if (key != null && (!keyText.contains("PRIVATE KEY-----") || keyText.contains("ENCRYPTED"))) {
            throw new BadInputException("--server.key-file: " + key + " holds no unencrypted PEM key");
        }
        return new ExporterCredentials(
                certificates("--server.ca-file", ca),
                certificates("--server.cert-file", certificate),
                keyText,
                tlsName,
                unverified,
                user,
                password == null
                        ? console.variable(ExporterCredentials.PASSWORD_VARIABLE)
                        : read(password).lines().findFirst().orElse(""),
                token(console));
    }

    private String token(Console console) {
        String text = (token == null ? console.variable(ExporterCredentials.TOKEN_VARIABLE) : read(token)).strip();
        if (!text.matches(token == null ? "[!-~]*" : "[!-~]+")) {
            throw new BadInputException(
                    (token == null ? ExporterCredentials.TOKEN_VARIABLE : "--server.token-file: " + token)
                            + " holds no token, which is one word of ASCII");
        }
        return text;
    }

    private static String certificates(String option, @Nullable Path file) {
        String text = read(file);
        if (file != null && !text.contains("-----BEGIN CERTIFICATE-----")) {
            throw new BadInputException(option + ": " + file + " holds no PEM certificate");
        }
        return text;
    }

    private static String read(@Nullable Path file) {
        return file == null ? "" : InputFile.text(file);
    }
}
