package kraftlet.exporter.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import kraftlet.exporter.cli.input.ConfigFile;
import kraftlet.exporter.cli.input.GoDuration;
import kraftlet.exporter.diagnosis.Diagnosis;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command takes: how to judge a cluster, and how to log. */
final class CommonOptions {
    @Option(
            names = "--config.file",
            paramLabel = "FILE",
            description = "The runtimes to report on, in place of unikraft, and their sizes.")
    private @Nullable Path configFile;

    @Option(
            names = "--grace",
            paramLabel = "DURATION",
            converter = GoDuration.class,
            description = "How long a state that healthy pods pass through must last to be a finding (default: 60s).")
    private @Nullable Duration grace;

    @Option(
            names = "--log.level",
            paramLabel = "LEVEL",
            description = "debug, info, warn or error (default: info; for any command but serve, error).")
    private Logging.@Nullable Threshold logLevel;

    @Option(names = "--log.format", paramLabel = "FORMAT", description = "text, logfmt or json (default: text).")
    private Logging.Format logFormat = Logging.Format.TEXT;

    void startLogging(Logging.Threshold byDefault, Console console) {
        Logging.start(requireNonNullElse(logLevel, byDefault), logFormat, console.err());
    }

    boolean configuresDiagnosis() {
        return configFile != null || grace != null;
    }

    Diagnosis diagnosis() {
        ConfigFile config = configFile == null ? ConfigFile.DEFAULT : ConfigFile.read(configFile);
        return new Diagnosis(
                config.runtimes(), requireNonNullElse(grace, Diagnosis.DEFAULT.grace()), config.platformNamespaces());
    }
}
