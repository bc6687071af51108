package dev.sluice.runtime.catalog.deletion;

import static dev.sluice.runtime.testkit.TestOrganisation.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.DeletionApi.Impact;
import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.domain.api.DeletionApi.Loss;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.raw.MetadataFile;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestOrganisation;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.PutObjectArgs;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CodeReuseTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final AdminApi api = runtime.api();
    private final TestOrganisation team = new TestOrganisation();
    private final FileProject fileProject = team.fileProject();
    private final PipelineRef pipeline = fileProject.pipeline();
    private final ProjectRef project = pipeline.project();

    @AfterEach
    void close() {
        team.close();
    }

    @Test
    void aDeletedPipelinesCodeStaysWithItsProjectUntilItIsMoved() {
        FileProject other = namesake();
        Impact impact = api.call(DeletionApi.PIPELINE_IMPACT, new CatalogApi.OfPipeline(pipeline));
        api.call(DeletionApi.DELETE_PIPELINE, new DeletionApi.PipelineDeletion(pipeline, impact.lost()));

        fileProject.put(fileProject.code() + ".a.pipeline.csv", FileProject.csv(1, 1));
        assertThat(fileProject.settled(fileProject.code() + ".a.pipeline.csv").reason())
                .contains("belongs to the project " + project);

        Cli claim = runtime.cli("project", "claim", other.pipeline().project().toString(), fileProject.code());
        fileProject.put(fileProject.code() + ".b.pipeline.csv", FileProject.csv(2, 2));

        assertThat(claim.err()).contains("has moved from " + project);
        assertThat(fileProject.settled(fileProject.code() + ".b.pipeline.csv").pipeline())
                .isEqualTo(other.pipeline());
        assertThat(other.numbers()).containsExactly(2);
    }

    @Test
    void filesInADeletedProjectsFolderGoToNoOtherProject() {
        FileProject other = namesake();
        api.call(
                TenantApi.MOVE_CODE,
                new TenantApi.CodeMove(fileProject.code(), other.pipeline().project()));
        deleteProject();

        Receipt dropped = fileProject.load(FileProject.csv(1, 1));
        other.put(other.folder() + "take.metadata.json", """
                {"dataFilePath": "s3://%s/%s", "pipeline": "%s", "bulkUpload": true}
                """.formatted(
                        fileProject.bucket(), fileProject.folder(), fileProject.code()));

        assertThat(dropped.reason()).contains("The project " + project + " was deleted");
        await().atMost(FileProject.TIMEOUT)
                .untilAsserted(() -> assertThat(other.receipts())
                        .singleElement()
                        .extracting(Receipt::reason)
                        .asString()
                        .contains("the folder of another project"));
        assertThat(other.numbers()).isEmpty();
    }

    @Test
    void whatADeletedOrganisationLeftIsTakenOverOnlyOnPurpose() throws Exception {
        fileProject.load(FileProject.csv(1, 1));
        String dataBucket = runtime.credentials().s3().dataBucket();
        runtime.minio()
                .putObject(PutObjectArgs.builder()
                        .bucket(dataBucket)
                        .object(fileProject.folder() + "rows.jsonl")
                        .data(new byte[1], 1)
                        .build());
        deleteOrganisation();

        assertThatThrownBy(() -> fileProject.define(FileProject.TYPED))
                .hasMessageContainingAll("the files in " + project.organisation() + "/", "--adopt");
        api.call(TenantApi.CREATE_ORGANISATION, new TenantApi.NewOrganisation(project.organisation(), null, true));
        assertThatThrownBy(() -> fileProject.define(FileProject.TYPED))
                .hasMessageContainingAll(
                        "the files in " + fileProject.folder(),
                        "the records in the database data_",
                        "the objects in " + dataBucket,
                        "files named for " + fileProject.code());
        assertThat(runtime.cli("project", "create", project.toString(), "--adopt")
                        .exitCode())
                .isZero();
        fileProject.define(FileProject.TYPED).put(fileProject.code() + ".back.pipeline.csv", FileProject.csv(2, 2));

        assertThat(fileProject
                        .settled(fileProject.code() + ".back.pipeline.csv")
                        .pipeline())
                .isEqualTo(pipeline);
        assertThat(fileProject.numbers()).containsExactlyInAnyOrder(1, 2);
    }

    @Test
    void aCodeWithNoLeftoversIsFreeButAFolderThatHoldsOtherObjectsIsNot() {
        ProjectRef empty = TestRuntime.newProject();
        api.call(TenantApi.CREATE_PROJECT, new TenantApi.NewProject(empty, null, false));
        api.call(
                DeletionApi.DELETE_ORGANISATION,
                new DeletionApi.OrganisationDeletion(empty.organisation(), List.of(new Loss(Kind.PROJECTS, 1))));
        ProjectRef theirs = TestRuntime.newProject();
        fileProject.put(theirs.organisation() + "/notes.txt", "theirs");

        assertThat(api.call(TenantApi.CREATE_PROJECT, new TenantApi.NewProject(empty, null, false))
                        .project())
                .isEqualTo(empty);
        assertThatThrownBy(() -> api.call(TenantApi.CREATE_PROJECT, new TenantApi.NewProject(theirs, null, true)))
                .hasMessageContaining("already holds objects");
    }

    @Test
    void whatAFormerOrganisationLeftIsTheOwnersToHandOver() {
        String loaded = fileProject.load(FileProject.csv(1, 1)).runId();
        String rejected = drop(fileProject.folder() + "unknown.a.pipeline.csv");
        deleteOrganisation();
        api.call(TenantApi.CREATE_ORGANISATION, new TenantApi.NewOrganisation(project.organisation(), null, true));
        AdminApi admin = admin();
        var adoption = new TenantApi.NewProject(project, null, true);

        assertThat(refusal(() -> admin.call(TenantApi.CREATE_PROJECT, adoption)))
                .hasMessageContaining("ask the runtime's owner");
        assertHidden(admin, loaded, rejected);
        api.call(TenantApi.CREATE_PROJECT, adoption);
        assertHidden(admin, loaded, rejected);

        deleteProject();
        assertThat(admin.call(TenantApi.CREATE_PROJECT, adoption).project()).isEqualTo(project);
    }

    @Test
    void whatLiesBesideTheProjectsFoldersIsNotTheOrganisations() {
        var inbox = new TenantApi.NewProject(new ProjectRef(project.organisation(), "inbox"), null, true);
        String code = TestOrganisation.newName();
        String beside = drop(project.organisation() + "/" + code + ".a.pipeline.csv");
        String below = drop(inbox.project() + "/" + code + ".a.pipeline.csv");
        String inside = drop(fileProject.folder().toUpperCase(Locale.ROOT) + code + ".a.pipeline.csv");
        AdminApi admin = admin();

        assertHidden(admin, beside, below);
        assertThat(visible(admin)).containsExactly(inside);
        assertThat(admin.call(RunApi.AGAIN, new RunApi.Restart(inside, null)).reason())
                .contains("has no pipeline");
        assertThat(refusal(() -> admin.call(TenantApi.CREATE_PROJECT, inbox)))
                .hasMessageContaining("ask the runtime's owner");
        assertThat(api.call(TenantApi.CREATE_PROJECT, inbox).project()).isEqualTo(inbox.project());
    }

    @Test
    void aUserCannotRepeatARejectedRunIntoWhoeverHasItsCodeNow() {
        String key = TestOrganisation.newName() + "/lost.metadata.json";
        fileProject.put(key, new MetadataFile.Bulk(fileProject.code(), null, "another-bucket", "batch/").json());
        var again = new RunApi.Restart(fileProject.settled(key).runId(), null);
        FileProject other = namesake();
        api.call(
                TenantApi.MOVE_CODE,
                new TenantApi.CodeMove(fileProject.code(), other.pipeline().project()));
        AdminApi admin = admin();

        assertThat(refusal(() -> admin.call(RunApi.AGAIN, again))).hasMessageContaining("outside the project's folder");
        assertThat(api.call(RunApi.AGAIN, again).pipeline()).isEqualTo(other.pipeline());
    }

    private String drop(String key) {
        fileProject.put(key, FileProject.csv(1, 1));
        return fileProject.settled(key).runId();
    }

    private AdminApi admin() {
        return team.join(Role.ADMIN).api();
    }

    private static List<String> visible(AdminApi user) {
        return user.call(RunApi.LIST, new RunApi.Query(null, null, null, null, null, null, null)).runs().stream()
                .map(Receipt::runId)
                .toList();
    }

    private static void assertHidden(AdminApi user, String... runIds) {
        assertThat(visible(user)).doesNotContain(runIds);
        for (String id : runIds) {
            assertThat(List.of(
                            refusal(() -> user.call(RunApi.GET, new RunApi.OfRun(id))),
                            refusal(() -> user.call(RunApi.AGAIN, new RunApi.Restart(id, null)))))
                    .allMatch(refusal -> refusal.code() == ErrorCode.NOT_FOUND);
        }
    }

    private FileProject namesake() {
        return new FileProject(runtime, TestRuntime.newProject().pipeline(fileProject.code()))
                .define(FileProject.TYPED);
    }

    private void deleteProject() {
        Impact impact = api.call(DeletionApi.PROJECT_IMPACT, new CatalogApi.OfProject(project));
        api.call(DeletionApi.DELETE_PROJECT, new DeletionApi.ProjectDeletion(project, impact.lost()));
    }

    private void deleteOrganisation() {
        Impact impact =
                api.call(DeletionApi.ORGANISATION_IMPACT, new CatalogApi.OfOrganisation(project.organisation()));
        api.call(
                DeletionApi.DELETE_ORGANISATION,
                new DeletionApi.OrganisationDeletion(project.organisation(), impact.lost()));
    }
}
