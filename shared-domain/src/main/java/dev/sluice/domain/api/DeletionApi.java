package dev.sluice.domain.api;

import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.annotation.EnumNaming;
import dev.sluice.domain.api.CatalogApi.OfOrganisation;
import dev.sluice.domain.api.CatalogApi.OfPipeline;
import dev.sluice.domain.api.CatalogApi.OfProject;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Deleting takes two calls. The first counts what would be lost. The second sends those counts back as {@code accept},
 * and is refused with a conflict if more of any kind would be lost by then.
 */
public final class DeletionApi {
    public static final Endpoint<OfPipeline, Impact> PIPELINE_IMPACT = Endpoint.get(
            "/pipelines/{pipeline}/deletion",
            "Count what deleting a pipeline would lose",
            OfPipeline.class,
            Impact.class);
    public static final Endpoint<PipelineDeletion, Impact> DELETE_PIPELINE = Endpoint.post(
            "/pipelines/{pipeline}/deletion",
            "Delete a pipeline, unless more would be lost than is accepted",
            PipelineDeletion.class,
            Impact.class);
    public static final Endpoint<OfProject, Impact> PROJECT_IMPACT = Endpoint.get(
            "/projects/{project}/deletion", "Count what deleting a project would lose", OfProject.class, Impact.class);
    public static final Endpoint<ProjectDeletion, Impact> DELETE_PROJECT = Endpoint.post(
            "/projects/{project}/deletion",
            "Delete a project, unless more would be lost than is accepted",
            ProjectDeletion.class,
            Impact.class);
    public static final Endpoint<OfOrganisation, Impact> ORGANISATION_IMPACT = Endpoint.get(
            "/organisations/{organisation}/deletion",
            "Count what deleting an organisation would lose",
            OfOrganisation.class,
            Impact.class);
    public static final Endpoint<OrganisationDeletion, Impact> DELETE_ORGANISATION = Endpoint.post(
            "/organisations/{organisation}/deletion",
            "Delete an organisation, unless more would be lost than is accepted",
            OrganisationDeletion.class,
            Impact.class);

    private DeletionApi() {}

    /** A kind of thing that goes with what is deleted. */
    @EnumNaming(EnumNamingStrategies.LowerCamelCaseStrategy.class)
    public enum Kind {
        OPEN_FAILURES("open failure", true),
        WAITING_EVENTS("waiting event", true),
        UNFINISHED_RUNS("unfinished file run", true),
        UNFINISHED_REPLAYS("unfinished replay", true),
        PROJECTS("project", false),
        PIPELINES("pipeline", false),
        VERSIONS("version", false),
        KEYS("working API key", false),
        CONNECTORS("connector", false),
        TABLES("reference table", false);

        private final String noun;
        private final boolean records;

        Kind(String noun, boolean records) {
            this.noun = noun;
            this.records = records;
        }

        /** Whether it stands for records that have not reached their targets. The other kinds are set-up. */
        public boolean holdsRecords() {
            return records;
        }

        /** Such as "1,200 open failures". */
        public String describe(long count) {
            return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
        }
    }

    public record Loss(Kind kind, long count) {}

    /**
     * What a deletion would lose, or has lost.
     *
     * @param lost each kind of which there is any, those that hold records first
     * @param kept sentences for people about what stays
     * @param logFolder where the failure logs stay in the failure bucket; null if no pipeline is deleted
     */
    public record Impact(
            List<Loss> lost, List<String> kept, @Nullable String logFolder) {}

    public record PipelineDeletion(PipelineRef pipeline, List<Loss> accept) {}

    public record ProjectDeletion(ProjectRef project, List<Loss> accept) {}

    public record OrganisationDeletion(String organisation, List<Loss> accept) {}
}
