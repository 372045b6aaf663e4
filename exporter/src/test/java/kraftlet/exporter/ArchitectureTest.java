package kraftlet.exporter;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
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

    /** Each layer, and the layers that it may use besides the model. */
    private static final Map<String, Set<String>> LAYERS = Map.ofEntries(
            layer("model", ""),
            layer("config", ""),
            layer("source", ""),
            layer("scheduling", ""),
            layer("admission", ""),
            layer("report", ""),
            layer("wording", "scheduling report"),
            layer("questions", "scheduling admission report wording"),
            layer("diagnosis", "scheduling admission report wording questions"),
            layer("history", "report"),
            layer("metrics", "report history"),
            layer("render", "scheduling report wording questions history"),
            layer("publish", "source report"),
            layer("web", "config report questions history metrics render"),
            layer("app", "source scheduling report questions diagnosis history metrics render publish web"),
            layer("cli", "config source report questions diagnosis history metrics render publish web app"));

    private static final String[] PURE = Stream.of(
                    "model scheduling admission report wording questions diagnosis history".split(" ", -1))
            .map(layer -> "kraftlet.exporter." + layer + "..")
            .toArray(String[]::new);

    private static Map.Entry<String, Set<String>> layer(String name, String uses) {
        return Map.entry(name, Set.of(("model " + uses).strip().split(" ", -1)));
    }

    @Test
    void noPackagesFormACircleAtAnyDepth() {
        SlicesRuleDefinition.slices()
                .matching("kraftlet.exporter.(**)")
                .should()
                .beFreeOfCycles()
                .check(SOURCE);
    }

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
                .resideInAnyPackage(PURE)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("java..", "org.jspecify..", "kraftlet..")
                .check(SOURCE);
    }

    @Test
    void theDiagnosisIsToldTheTime() {
        ArchRuleDefinition.noClasses()
                .that()
                .resideInAnyPackage(PURE)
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
