package kraftlet.exporter.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.Diagnosis;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that both commands take, but for the source. */
final class CommonOptions {
    @Option(
            names = "--config.file",
            paramLabel = "FILE",
            description = "The runtimes to report on, in place of unikraft.")
    private @Nullable Path configFile;

    @Option(
            names = "--grace",
            paramLabel = "DURATION",
            converter = GoDuration.class,
            description = "How long a state that healthy pods pass through must last to be a finding (default: 60s).")
    private Duration grace = Diagnosis.DEFAULT.grace();

    @Option(
            names = "--log.level",
            paramLabel = "LEVEL",
            description = "debug, info, warn or error (default: info; for explain, error).")
    private Logging.@Nullable Threshold logLevel;

    @Option(names = "--log.format", paramLabel = "FORMAT", description = "text, logfmt or json (default: text).")
    private Logging.Format logFormat = Logging.Format.TEXT;

    void startLogging(Logging.Threshold byDefault, Console console) {
        Logging.start(requireNonNullElse(logLevel, byDefault), logFormat, console.err());
    }

    Diagnosis diagnosis() {
        return new Diagnosis(configFile == null ? Diagnosis.DEFAULT.runtimes() : ConfigFile.read(configFile), grace);
    }

    /** Durations as Prometheus and kubectl write them: 90s, 1m30s, 1.5h. */
    static final class GoDuration implements ITypeConverter<Duration> {
        private static final Pattern PART = Pattern.compile("\\G([0-9]{1,6}(?:\\.[0-9]{1,6})?)(ms|s|m|h|d)");
        private static final Map<String, Long> MILLIS =
                Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

        @Override
        public Duration convert(String text) {
            Duration total = Duration.ZERO;
            int end = 0;
            for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
                total = total.plusMillis(Math.round(Double.parseDouble(part.group(1))
                        * requireNonNull(MILLIS.get(part.group(2))).doubleValue()));
            }
            if (text.isEmpty() || (end < text.length() && !text.equals("0"))) {
                throw new TypeConversionException("'" + text + "' is not a duration with a unit, such as 60s or 1m30s");
            }
            return total;
        }
    }
}
