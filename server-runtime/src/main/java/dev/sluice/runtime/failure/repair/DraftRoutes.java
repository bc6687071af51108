package dev.sluice.runtime.failure.repair;

import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.catalog.admin.CatalogRoutes;
import dev.sluice.runtime.catalog.draft.DraftStore;
import dev.sluice.runtime.catalog.draft.DraftStore.StoredDraft;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.failure.replay.Replays;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.RequestSubject;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.answer.RememberedAnswers;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Serves the routes that create, list, approve and discard drafts. */
public record DraftRoutes(
        DraftStore drafts, Pipelines pipelines, RememberedAnswers answers, SavedRepairs repairs, Replays replays) {
    private static final int ID_DIGITS = 24;
    private static final int LONGEST_NOTE = 1000;
    private static final int LONGEST_REPAIR = 100_000;

    void addTo(Routes routes, CatalogRoutes catalog) {
        routes.serve(DraftApi.CREATE, this::create);
        routes.serve(DraftApi.LIST, query -> list(query.pipeline()));
        routes.serve(
                DraftApi.APPROVE,
                draft -> catalog.detail(approve(require(draft.id()).view(), draft.force())));
        routes.serve(DraftApi.DISCARD, draft -> discard(require(draft.id())));
        routes.resolveSubject(
                draft -> find(draft.id())
                        .map(it -> RequestSubject.at(it.pipeline()))
                        .orElse(RequestSubject.UNKNOWN),
                DraftApi.APPROVE,
                DraftApi.DISCARD);
    }

    DraftApi.Draft create(DraftApi.NewDraft request) {
        LivePipeline pipeline = pipelines.require(request.pipeline());
        SavedRepairs.check(request.repair());
        String repair = Json.text(pipelines.salts().hide(pipeline.ids().projectId(), request.repair()));
        String note = request.note() == null || request.note().isBlank()
                ? null
                : request.note().strip();
        if (repair.length() > LONGEST_REPAIR || (note != null && note.length() > LONGEST_NOTE)) {
            throw ApiException.invalid("A draft has at most 100,000 characters, and its note 1,000. Shorten it.");
        }
        if (drafts.isFull(pipeline.id())) {
            throw ApiException.conflict(pipeline.ref() + " has " + DraftStore.MAX_PER_PIPELINE
                    + " drafts. Have some approved, or discard them.");
        }

        Caller caller = Caller.current();
        // The id derives from the steps, so the draft that an admin approves is the one that they read.
        var draft = new StoredDraft(
                Digests.sha256(pipeline.id(), repair).substring(0, ID_DIGITS),
                pipeline.id(),
                pipeline.ref().toString(),
                repair,
                null,
                note,
                caller.author(),
                caller.userId(),
                pipeline.version(),
                Instant.now().truncatedTo(ChronoUnit.MILLIS));
        return (drafts.add(draft) ? draft : require(draft.id())).view();
    }

    private DraftApi.Drafts list(@Nullable PipelineRef only) {
        List<String> ids = only == null
                ? pipelines.visibleToCaller().stream().map(LivePipeline::id).toList()
                : List.of(pipelines.require(only).id());
        return new DraftApi.Drafts(drafts.list(ids));
    }

    /** Saves the repair or the answer, and deletes the draft. A retry after a crash between the two adds no second version. */
    private LivePipeline approve(DraftApi.Draft draft, @Nullable Boolean force) {
        if (draft.answer() != null) {
            LivePipeline pipeline = pipelines.require(draft.pipeline());
            answers.approve(pipeline.id(), draft.answer());
            return pipeline;
        }
        LivePipeline saved = repairs.save(
                        new ReplayApi.SavedRepair(draft.pipeline(), draft.repair(), null, force),
                        RepairRoutes.all(draft.pipeline()),
                        "Approved a repair by " + draft.author() + (draft.note() == null ? "" : ": " + draft.note()))
                .pipeline();
        replays.draftApproved(saved.id(), draft.id());
        drafts.delete(draft.id());
        return saved;
    }

    private DraftApi.Draft discard(StoredDraft draft) {
        Caller caller = Caller.current();
        DraftApi.Draft view = draft.view();
        if (!Objects.equals(draft.authorId(), caller.userId())
                && !caller.is(Role.ADMIN, view.pipeline().project().organisation())) {
            throw new ApiException(
                    ErrorCode.FORBIDDEN, "Only " + draft.author() + " or an admin may discard this draft.");
        }
        drafts.delete(draft.id());
        return view;
    }

    /** A new pipeline with a deleted one's code does not get its drafts. */
    private Optional<StoredDraft> find(String id) {
        return drafts.find(id)
                .filter(draft -> pipelines.byId(draft.pipelineId()).isPresent());
    }

    private StoredDraft require(String id) {
        return find(id).orElseThrow(() -> ApiException.notFound(
                "There is no such draft. It may have been approved or discarded. See: sluice draft list"));
    }
}
