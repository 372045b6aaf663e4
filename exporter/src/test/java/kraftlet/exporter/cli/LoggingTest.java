package kraftlet.exporter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.logging.LogManager;
import kraftlet.exporter.testkit.Json;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

class LoggingTest {
    private static final String HOSTILE = "a\"\\\n2026-01-01 ERROR forged\033[2J";

    @AfterEach
    void reset() {
        LogManager.getLogManager().reset();
    }

    private static String log(Logging.Format format) {
        StringWriter out = new StringWriter();
        Logging.start(Logging.Threshold.INFO, format, new PrintWriter(out));
        Logger log = LoggerFactory.getLogger(LoggingTest.class);
        log.debug("below the threshold");
        log.warn("{}", HOSTILE);
        return out.toString();
    }

    @ParameterizedTest
    @EnumSource
    void anEntryIsOneLineWhateverItHolds(Logging.Format format) {
        assertThat(log(format)).hasLineCount(1).contains("forged").doesNotContain("\033");
    }

    @Test
    void jsonEscapesOnlyWhatCannotBeSeen() {
        StringWriter out = new StringWriter();
        Logging.start(Logging.Threshold.INFO, Logging.Format.JSON, new PrintWriter(out));

        LoggerFactory.getLogger(LoggingTest.class).info("é/✅😀\t" + (char) 0x7f + (char) 0x9b + (char) 0x202e);

        assertThat(out.toString().strip())
                .endsWith("\"level\":\"info\",\"msg\":\"é/✅😀\\u0009\\u007f\\u009b\\u202e\"}");
    }

    @Test
    void jsonGivesTheMessageBack() {
        assertThat(Json.parse(log(Logging.Format.JSON)).get("msg").asString()).isEqualTo(HOSTILE);
    }
}
