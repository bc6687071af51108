package dev.sluice.domain;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.engine.Engine;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses DOMAIN = new ClassFileImporter()
            .importUrl(Engine.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void theDomainKnowsNoWindowNoDriverAndNoOtherModule() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "javafx..",
                        "com.mongodb..",
                        "org.bson..",
                        "io.minio..",
                        "io.temporal..",
                        "org.apache.activemq..",
                        "io.javalin..",
                        "dev.sluice.runtime..",
                        "dev.sluice.desktop..")
                .check(DOMAIN);
    }

    @Test
    void theEngineUsesNoFileAndNoNetwork() {
        noClasses()
                .that()
                .resideInAPackage(Engine.class.getPackageName())
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.net..", SluiceClient.class.getPackageName())
                .check(DOMAIN);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.sluice.domain.(**)").should().beFreeOfCycles().check(DOMAIN);
    }

    @Test
    void staticFieldsAreFinal() {
        fields().that()
                .areStatic()
                .and()
                .doNotHaveModifier(JavaModifier.SYNTHETIC)
                .should()
                .beFinal()
                .check(DOMAIN);
    }

    @Test
    void classesAreNamedForTheirJob() {
        noClasses().should().haveNameMatching(".*(Utils?|Helper|Manager)").check(DOMAIN);
    }
}
