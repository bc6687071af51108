package dev.sluice.domain.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Repairs and answers that wait for an admin. A draft changes nothing until it is approved. */
public final class DraftApi {
    public static final Endpoint<NewDraft, Draft> CREATE = Endpoint.post(
            "/pipelines/{pipeline}/drafts",
            "Save a repair as a draft; the same one again is the same draft",
            NewDraft.class,
            Draft.class);
    public static final Endpoint<Query, Drafts> LIST =
            Endpoint.get("/drafts", "List the drafts that wait for an admin, oldest first", Query.class, Drafts.class);
    public static final Endpoint<OfDraft, PipelineDetail> APPROVE = Endpoint.post(
            "/drafts/{id}/approve",
            "Put a repair at the head of prepare, as a new version, or remember an answer",
            OfDraft.class,
            PipelineDetail.class);
    public static final Endpoint<OfDraft, Draft> DISCARD = Endpoint.delete(
            "/drafts/{id}", "Discard a draft; an analyst may discard only their own", OfDraft.class, Draft.class);

    private DraftApi() {}

    public record NewDraft(
            PipelineRef pipeline, JsonNode repair, @Nullable String note) {}

    /** With no {@code pipeline}, those of all. */
    public record Query(@Nullable PipelineRef pipeline) {}

    /** With {@code force}, a repair is approved although it changes or fails recent good records. */
    public record OfDraft(String id, @Nullable Boolean force) {
        public OfDraft(String id) {
            this(id, null);
        }
    }

    /**
     * A repair, or an answer about how to read files.
     *
     * @param repair its steps; an answer has none
     * @param answer null for a repair
     * @param baseVersion the pipeline's version when the draft was saved
     */
    public record Draft(
            String id,
            PipelineRef pipeline,
            JsonNode repair,
            AnswerApi.@Nullable Answer answer,
            @Nullable String note,
            String author,
            int baseVersion,
            Instant createdAt) {}

    public record Drafts(List<Draft> drafts) {}
}
