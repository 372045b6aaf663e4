package kraftlet.exporter;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("kraftlet.exporter");

    /** Each layer, and the layers that it may use. */
    private static final Map<String, Set<String>> LAYERS = Map.ofEntries(
            Map.entry("model", Set.of()),
            Map.entry("config", Set.of("model")),
            Map.entry("source", Set.of("model")),
            Map.entry("scheduling", Set.of("model")),
            Map.entry("diagnosis", Set.of("model", "scheduling")),
            Map.entry("metrics", Set.of("model", "diagnosis")),
            Map.entry("render", Set.of("model", "scheduling", "diagnosis")),
            Map.entry("publish", Set.of("model", "source", "diagnosis")),
            Map.entry("web", Set.of("model", "config", "diagnosis", "metrics", "render")),
            Map.entry(
                    "app", Set.of("model", "source", "scheduling", "diagnosis", "metrics", "render", "publish", "web")),
            Map.entry(
                    "cli",
                    Set.of("model", "config", "source", "diagnosis", "metrics", "render", "publish", "web", "app")));

    @Test
    void dataFlowsOneWay() {
        assertThat(SOURCE.stream().map(ArchitectureTest::layer).distinct())
                .isNotEmpty()
                .isSubsetOf(LAYERS.keySet());
        assertThat(SOURCE.stream().flatMap(ArchitectureTest::forbiddenUses).distinct())
                .isEmpty();
    }

    private static Stream<String> forbiddenUses(JavaClass type) {
        return type.getDirectDependenciesFromSelf().stream()
                .map(dependency -> dependency.getTargetClass().getBaseComponentType())
                .filter(used ->
                        used.getName().startsWith("kraftlet.") && !layer(used).equals(layer(type)))
                .filter(used -> !LAYERS.get(layer(type)).contains(layer(used)))
                .map(used -> type.getName() + " uses " + used.getName());
    }

    private static String layer(JavaClass type) {
        return type.getName().split("\\.", -1)[2];
    }

    @Test
    void theModelAndTheDiagnosisNeedOnlyTheJdk() {
        classes()
                .that()
                .resideInAnyPackage("..model..", "..scheduling..", "..diagnosis..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("java..", "org.jspecify..", "kraftlet..")
                .check(SOURCE);
    }

    @Test
    void theDiagnosisIsToldTheTime() {
        ArchRuleDefinition.noClasses()
                .that()
                .resideInAnyPackage("..model..", "..scheduling..", "..diagnosis..")
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .dependOnClassesThat()
                .areAssignableTo(Clock.class)
                .check(SOURCE);
    }

    @Test
    void everyPackageIsCheckedForNulls() {
        assertThat(SOURCE.stream().map(JavaClass::getPackage).distinct())
                .isNotEmpty()
                .allMatch(one -> one.isAnnotatedWith(NullMarked.class));
    }
}
