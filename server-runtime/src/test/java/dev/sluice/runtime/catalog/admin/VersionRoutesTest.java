package dev.sluice.runtime.catalog.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.VersionApi;
import dev.sluice.domain.api.VersionApi.Page;
import dev.sluice.domain.api.VersionApi.Stamp;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VersionRoutesTest {
    private static final String BUNDLE = """
            pipelines:
              - pipelineCode: prices
                pipelineName: First
                startNodeId: store
                nodes: {store: {type: end, target_id: rows}}
                targets: {rows: {connector: local-mongodb, collection: prices}}
            """;

    private final TestRuntime runtime = SharedRuntime.get();
    private final PipelineRef pipeline = TestRuntime.newProject().pipeline("prices");

    @BeforeEach
    void publishThreeVersions() {
        runtime.apply(pipeline.project(), BUNDLE);
        rename(1, "Second", "Why not");
        rename(2, "Third", " ");
    }

    @Test
    void versionsAreListedNewestFirstInPagesWithAuthorAndNote() {
        Page first = runtime.api().call(VersionApi.LIST, new VersionApi.Query(pipeline, null, 2));
        Page last = runtime.api().call(VersionApi.LIST, new VersionApi.Query(pipeline, first.next(), 2));

        String owner = System.getProperty("user.name");
        assertThat(first.versions())
                .extracting(Stamp::version, Stamp::author, Stamp::note)
                .containsExactly(tuple(3, owner, null), tuple(2, owner, "Why not"));
        assertThat(last.versions()).extracting(Stamp::version).containsExactly(1);
        assertThat(last.next()).isNull();
    }

    @Test
    void aRollbackIsANewVersionThatLeavesThePipelinePausedAndHistoryAsItWas() {
        runtime.api().call(CatalogApi.SET_STATE, new CatalogApi.NewState(pipeline, null, true));

        PipelineDetail back = rollBack(1, 4);

        assertThat(back.summary().version()).isEqualTo(5);
        assertThat(back.summary().name()).isEqualTo("First");
        assertThat(back.summary().paused()).isTrue();
        assertThat(back.note()).isEqualTo("Rolled back to version 1");
        assertThat(definition(1).has("paused")).isFalse();
    }

    @Test
    void aRollbackToAnInactiveVersionDoesNotSwitchThePipelineOff() {
        runtime.apply(pipeline.project(), BUNDLE.replace("First", "Third") + "    active: false");
        runtime.apply(pipeline.project(), BUNDLE.replace("First", "Fifth"));

        assertThat(rollBack(4, 5).summary())
                .extracting(CatalogApi.PipelineSummary::name, CatalogApi.PipelineSummary::active)
                .containsExactly("Third", true);
    }

    @Test
    void aStaleRollbackAndAnUnknownVersionAreRefused() {
        assertThatThrownBy(() -> rollBack(1, 2)).hasMessageContaining("is now at version 3");
        assertThatThrownBy(() -> rollBack(9, 3)).hasMessageContaining("has no version 9. Its newest is 3");
    }

    private void rename(int base, String name, String note) {
        ObjectNode edited = ((ObjectNode) definition(base)).put("pipelineName", name);
        runtime.api().call(CatalogApi.SAVE_PIPELINE, new CatalogApi.NewVersion(pipeline, base, edited, note));
    }

    private PipelineDetail rollBack(int version, int base) {
        return runtime.api().call(VersionApi.ROLL_BACK, new VersionApi.Rollback(pipeline, version, base, null));
    }

    private JsonNode definition(int version) {
        return runtime.api()
                .call(VersionApi.SHOW, new VersionApi.OfVersion(pipeline, version))
                .definition();
    }
}
