package kraftlet.exporter.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class JvmOptionsTest {
    /** The JVM ignores a name that matches nothing, so a rename would cost speed in silence. */
    @Test
    void theMethodsNamedForTheOptimizingCompilerExist() throws IOException, ClassNotFoundException {
        List<MatchResult> named = Pattern.compile(",(kraftlet[\\w.]+)::(\\w+),")
                .matcher(Files.readString(Path.of("jvm.options")))
                .results()
                .toList();

        assertThat(named).isNotEmpty();
        for (MatchResult method : named) {
            assertThat(Class.forName(method.group(1)).getDeclaredMethods())
                    .extracting(Method::getName)
                    .contains(method.group(2));
        }
    }
}
