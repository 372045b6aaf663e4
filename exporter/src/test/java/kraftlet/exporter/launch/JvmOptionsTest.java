package kraftlet.exporter.launch;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class JvmOptionsTest {
    /** The JVM ignores a pattern that matches nothing, so a rename would cost speed in silence. */
    @Test
    void everyPatternForTheOptimizingCompilerMatchesAMethod() throws IOException {
        List<String> methods = new ClassFileImporter()
                        .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                        .importPackages("kraftlet.exporter")
                        .stream()
                        .flatMap(type -> type.getMethods().stream())
                        .map(method -> method.getOwner().getName() + "::" + method.getName())
                        .toList();
        // All but those that name the JDK's classes.
        List<String> patterns = Pattern.compile(",(?!java\\.|com\\.sun\\.|sun\\.)([^,\\s]+::[^,\\s]+),")
                .matcher(Files.readString(Path.of("jvm.options")))
                .results()
                .map(found -> found.group(1))
                .toList();

        assertThat(patterns).isNotEmpty().allSatisfy(pattern -> {
            var matches = Pattern.compile(Pattern.quote(pattern).replace("*", "\\E.*\\Q"))
                    .asMatchPredicate();
            assertThat(methods.stream().anyMatch(matches)).as(pattern).isTrue();
        });
    }
}
