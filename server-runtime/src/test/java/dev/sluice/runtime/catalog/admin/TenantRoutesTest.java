package dev.sluice.runtime.catalog.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.api.TenantApi.OrganisationEdit;
import dev.sluice.domain.api.TenantApi.ProjectEdit;
import dev.sluice.domain.api.TenantApi.Routing;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.util.List;
import org.junit.jupiter.api.Test;

class TenantRoutesTest {
    private final AdminApi api = SharedRuntime.get().api();

    @Test
    void anOrganisationIsListedBeforeItHasAProjectAndKeepsItsCodeWhenRenamed() {
        String code = TestRuntime.newProject().organisation();
        api.call(TenantApi.CREATE_ORGANISATION, new TenantApi.NewOrganisation(code, "Acme", false));
        api.call(TenantApi.EDIT_ORGANISATION, new OrganisationEdit(code, null, "east"));
        api.call(TenantApi.EDIT_ORGANISATION, new OrganisationEdit(code, " Acme 東京 ", null));

        assertThat(api.call(CatalogApi.CATALOG).organisations())
                .filteredOn(organisation -> organisation.code().equals(code))
                .singleElement()
                .extracting(
                        CatalogApi.Organisation::name,
                        CatalogApi.Organisation::processorId,
                        CatalogApi.Organisation::projects)
                .containsExactly("Acme 東京", "east", List.of());
    }

    @Test
    void whatCannotBeACodeANameOrAQueueIsRefusedWithItsRule() {
        ProjectRef project = TestRuntime.newProject();
        var create = new TenantApi.NewProject(project, null, false);
        api.call(TenantApi.CREATE_PROJECT, create);

        assertThatThrownBy(() -> api.call(TenantApi.CREATE_PROJECT, create))
                .hasMessageContaining("already is a project");
        assertThatThrownBy(() -> api.call(
                        TenantApi.CREATE_ORGANISATION,
                        new TenantApi.NewOrganisation(project.organisation(), null, false)))
                .hasMessageContaining("already is an organisation");
        assertThatThrownBy(() ->
                        api.call(TenantApi.CREATE_ORGANISATION, new TenantApi.NewOrganisation("A/b", null, false)))
                .hasMessageContaining(Codes.TENANT_RULE);
        assertThatThrownBy(() -> api.call(TenantApi.EDIT_PROJECT, new ProjectEdit(project, " ", null)))
                .hasMessageContaining("1 to 100 characters");
        assertThatThrownBy(() -> api.call(TenantApi.EDIT_PROJECT, new ProjectEdit(project, null, "two words")))
                .hasMessageContaining(Codes.PROCESSOR_RULE);
        assertThatThrownBy(() -> api.call(TenantApi.MOVE_CODE, new TenantApi.CodeMove("absent", project)))
                .hasMessageContaining("Create it first");
    }

    @Test
    void theNearestProcessorNamesTheQueueAndTheReportAgreesWithWhereWorkRuns() {
        PipelineRef pipeline = FileProject.typed().pipeline();
        String organisation = pipeline.project().organisation();
        assertQueue(pipeline, "default", null);

        api.call(TenantApi.EDIT_ORGANISATION, new OrganisationEdit(organisation, null, "east"));
        assertQueue(pipeline, "east", organisation);

        api.call(TenantApi.SET_PIPELINE_PROCESSOR, new TenantApi.PipelineProcessor(pipeline, "fast"));
        api.call(TenantApi.EDIT_PROJECT, new ProjectEdit(pipeline.project(), null, "slow"));
        assertQueue(pipeline, "fast", pipeline.toString());

        api.call(TenantApi.SET_PIPELINE_PROCESSOR, new TenantApi.PipelineProcessor(pipeline, ""));
        assertQueue(pipeline, "slow", pipeline.project().toString());

        api.call(TenantApi.EDIT_PROJECT, new ProjectEdit(pipeline.project(), null, ""));
        assertQueue(pipeline, "east", organisation);
    }

    @Test
    void aQueueThatNobodyPollsHasNoWorkers() {
        try (var temporal = new Temporal(SharedRuntime.get().credentials().temporalAddress(), "default")) {
            await().atMost(FileProject.TIMEOUT)
                    .untilAsserted(
                            () -> assertThat(temporal.workersOn("unserved")).hasValue(0));
        }
    }

    private void assertQueue(PipelineRef pipeline, String queue, String setAt) {
        assertThat(api.call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(pipeline))
                        .taskQueue())
                .isEqualTo(queue);
        var organisation = new CatalogApi.OfOrganisation(pipeline.project().organisation());
        await().atMost(FileProject.TIMEOUT)
                .untilAsserted(() -> assertThat(api.call(TenantApi.QUEUES, organisation)
                                .levels()
                                .getLast())
                        .extracting(Routing::path, Routing::taskQueue, Routing::setAt, Routing::workers)
                        .containsExactly(pipeline.toString(), queue, setAt, 1));
    }
}
