package kraftlet.exporter;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("kraftlet.exporter");

    @Test
    void dataFlowsOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("model")
                .definedBy("kraftlet.exporter.model..")
                .layer("source")
                .definedBy("kraftlet.exporter.source..")
                .layer("diagnosis")
                .definedBy("kraftlet.exporter.diagnosis..")
                .layer("metrics")
                .definedBy("kraftlet.exporter.metrics..")
                .layer("web")
                .definedBy("kraftlet.exporter.web..")
                .layer("cli")
                .definedBy("kraftlet.exporter.cli..")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("source")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("web")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("metrics")
                .mayOnlyBeAccessedByLayers("web", "cli")
                .whereLayer("diagnosis")
                .mayOnlyBeAccessedByLayers("metrics", "web", "cli")
                .check(SOURCE);
    }

    @Test
    void theModelAndTheDiagnosisNeedOnlyTheJdk() {
        classes()
                .that()
                .resideInAnyPackage("..model..", "..diagnosis..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("java..", "org.jspecify..", "kraftlet..")
                .check(SOURCE);
    }

    @Test
    void theDiagnosisIsToldTheTime() {
        ArchRuleDefinition.noClasses()
                .that()
                .resideInAnyPackage("..model..", "..diagnosis..")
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
