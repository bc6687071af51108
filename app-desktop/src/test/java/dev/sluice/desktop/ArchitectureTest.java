package dev.sluice.desktop;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CONSOLE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.sluice.desktop");

    @Test
    void dependenciesRunFromBootThroughShellAndFeaturesToUi() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .withOptionalLayers(true)
                .ensureAllClassesAreContainedInArchitecture()
                .layer("boot")
                .definedBy("dev.sluice.desktop.boot..")
                .layer("shell")
                .definedBy("dev.sluice.desktop.shell..")
                .layer("feature")
                .definedBy("dev.sluice.desktop.feature..")
                .layer("ui")
                .definedBy("dev.sluice.desktop.ui..")
                .whereLayer("boot")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("shell")
                .mayOnlyBeAccessedByLayers("boot")
                .whereLayer("feature")
                .mayOnlyBeAccessedByLayers("boot")
                .check(CONSOLE);
    }

    @Test
    void noFeatureKnowsAnother() {
        slices().matching("dev.sluice.desktop.feature.(*)..")
                .should()
                .notDependOnEachOther()
                .allowEmptyShould(true)
                .check(CONSOLE);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.sluice.desktop.(**)").should().beFreeOfCycles().check(CONSOLE);
    }

    @Test
    void theConsoleSpeaksOnlyToTheAdminApi() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.sluice.runtime..",
                        "com.mongodb..",
                        "org.bson..",
                        "io.minio..",
                        "io.temporal..",
                        "java.net.http..")
                .check(CONSOLE);
    }

    @Test
    void featuresLeaveThreadsToTheKit() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.sluice.desktop.ui.work", "dev.sluice.desktop.boot")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Thread.class, Executors.class, CompletableFuture.class, javafx.concurrent.Task.class)
                .check(CONSOLE);
    }
}
