package dev.sluice.desktop;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleNameEndingWith;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.sluice.desktop.boot.Console;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.dryrun.SampleRunner;
import dev.sluice.domain.engine.Engine;
import dev.sluice.domain.upload.Uploader;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import javafx.scene.Node;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CONSOLE = new ClassFileImporter()
            .importUrl(Console.class.getProtectionDomain().getCodeSource().getLocation());

    private static final DescribedPredicate<JavaClass> SCENE_GRAPH = resideInAnyPackage(
                    "javafx.scene..", "javafx.stage..", "javafx.fxml..")
            .or(assignableTo(Node.class));

    private static final DescribedPredicate<JavaClass> DRAWS = describe(
            "use the scene graph",
            type -> type.getDirectDependenciesFromSelf().stream()
                    .map(Dependency::getTargetClass)
                    .anyMatch(SCENE_GRAPH));

    /** A call of the API, or of anything by which a class could make one. */
    private static final DescribedPredicate<JavaAccess<?>> API_CALL = describe("the admin API is called", access -> {
        JavaClass owner = access.getTargetOwner();
        return (owner.isAssignableTo(AdminApi.class)
                        && Set.of("call", "upload", "download").contains(access.getName()))
                || (owner.isEquivalentTo(Workspace.class)
                        && Set.of("api", "request", "perform", "ask").contains(access.getName()))
                || owner.isEquivalentTo(Uploader.class);
    });

    @Test
    void dependenciesRunFromBootThroughShellAndFeaturesToUi() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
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
    void noFeatureDependsOnAnother() {
        slices().matching("dev.sluice.desktop.feature.(*)..")
                .should()
                .notDependOnEachOther()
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
    void aClassThatDrawsDoesNotCallTheApi() {
        assertThat(CONSOLE.stream().flatMap(type -> type.getAccessesFromSelf().stream()))
                .anyMatch(API_CALL);
        noClasses().that(belongTo(DRAWS)).should().accessTargetWhere(API_CALL).check(CONSOLE);
    }

    @Test
    void aViewModelDoesNotUseTheSceneGraph() {
        noClasses()
                .that(belongTo(simpleNameEndingWith("ViewModel")))
                .should()
                .dependOnClassesThat(SCENE_GRAPH)
                .check(CONSOLE);
    }

    @Test
    void previewsRunRecordsOnlyThroughTheSharedDryRun() {
        classes()
                .that()
                .haveNameMatching(".*[.](FilePreview|DraftPreview)")
                .should()
                .callMethod(SampleRunner.class, "next", SampleRecord.class)
                .check(CONSOLE);
        noClasses().should().dependOnClassesThat().belongToAnyOf(Engine.class).check(CONSOLE);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(CONSOLE.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }

    @Test
    void noPackageHasOver25Classes() {
        Map<String, Long> sizes = CONSOLE.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting()));
        assertThat(sizes)
                .isNotEmpty()
                .allSatisfy((name, size) -> assertThat(size).as(name).isLessThanOrEqualTo(25));
    }

    @Test
    void onlyTheBackgroundExecutorAndBootStartThreads() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.sluice.desktop.ui.work", "dev.sluice.desktop.boot")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Thread.class, Executors.class, CompletableFuture.class, javafx.concurrent.Task.class)
                .check(CONSOLE);
    }
}
