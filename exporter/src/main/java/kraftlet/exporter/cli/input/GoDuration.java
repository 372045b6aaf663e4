package kraftlet.exporter.cli.input;

import java.time.Duration;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Durations;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Durations as Prometheus and kubectl write them: 90s, 1m30s, 1.5h. */
public final class GoDuration implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
        try {
            return Durations.parse(text);
        } catch (BadInputException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }
}
