package dev.sluice.runtime;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String PLATFORM = "dev.sluice.runtime.platform..";
    private static final String BOOT = "dev.sluice.runtime.boot..";
    private static final String CLI = "dev.sluice.runtime.cli..";
    private static final JavaClasses RUNTIME = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.sluice.runtime");

    @Test
    void theRuntimeKnowsNoWindow() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx..", "dev.sluice.desktop..")
                .check(RUNTIME);
    }

    @Test
    void thePlatformKnowsNoFeature() {
        noClasses()
                .that()
                .resideInAPackage(PLATFORM)
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAPackage("dev.sluice.runtime..")
                        .and(DescribedPredicate.not(JavaClass.Predicates.resideInAPackage(PLATFORM))))
                .check(RUNTIME);
    }

    @Test
    void featuresKnowNeitherTheirWiringNorTheCommandLine() {
        noClasses()
                .that()
                .resideOutsideOfPackages(BOOT, CLI)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(BOOT, CLI, "picocli..")
                .check(RUNTIME);
    }

    @Test
    void commandsAndTheDemoReachDataOnlyThroughTheApi() {
        noClasses()
                .that()
                .resideInAnyPackage(CLI, "dev.sluice.runtime.demo..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("com.mongodb..", "io.minio..", "io.temporal..", "org.apache.activemq..")
                .check(RUNTIME);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.sluice.runtime.(**)").should().beFreeOfCycles().check(RUNTIME);
    }

    @Test
    void staticFieldsAreFinal() {
        fields().that()
                .areStatic()
                .and()
                .doNotHaveModifier(JavaModifier.SYNTHETIC)
                .should()
                .beFinal()
                .check(RUNTIME);
    }

    @Test
    void classesAreNamedForTheirJob() {
        noClasses().should().haveNameMatching(".*(Utils?|Helper|Manager)").check(RUNTIME);
    }
}
