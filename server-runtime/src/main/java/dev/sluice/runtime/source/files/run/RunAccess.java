package dev.sluice.runtime.source.files.run;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.or;
import static com.mongodb.client.model.Filters.regex;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.api.repair.ReportApi;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.failure.query.OwnRuns;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.RequestSubject;
import dev.sluice.runtime.platform.web.Routes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * Which runs the current caller may see. A run belongs to its pipeline's project, or if it has no pipeline, to the one
 * in whose folder its file arrived. Codes are used again, so a project has no run that is older than itself, and those
 * of no existing project are the owner's. A run is the own run of the user who uploaded the object that asked for it.
 */
public record RunAccess(RunStore store, Tenants tenants) implements OwnRuns {

    private static final int MOST_RUNS = 1000;

    /** Matches the runs that the caller may see. */
    Bson visible() {
        Caller caller = Caller.current();
        if (caller.isOwner()) {
            return Filters.empty();
        }
        List<Bson> any = new ArrayList<>(List.of(in("_id", List.of())));
        for (String code : caller.organisations(Role.UPLOADER)) {
            for (Project project :
                    tenants.organisation(code).map(tenants::projectsOf).orElse(List.of())) {
                any.add(caller.canInspect(code) ? of(project) : and(own(), of(project)));
            }
        }
        return or(any);
    }

    @Override
    public List<String> withFailures(String pipelineId) {
        // Running a file again resets its counts, and leaves the failures that it resolved.
        return ids(and(
                own(),
                eq("owner.pipelineId", pipelineId),
                or(Filters.gt("progress.counts.failed", 0), Filters.gt("execution.number", 1))));
    }

    @Override
    public List<String> among(List<String> runIds) {
        return ids(and(own(), in("_id", runIds)));
    }

    /** Those of the given runs that the caller may see. */
    List<String> visibleAmong(List<String> runIds) {
        return runIds.isEmpty() ? runIds : ids(and(visible(), in("_id", runIds)));
    }

    void addTo(Routes routes) {
        routes.resolveSubject(run -> subject(run.id()), RunApi.GET, RunApi.QUESTION, RunApi.CANCEL);
        routes.resolveSubject(run -> subject(run.id()), RunApi.RESUME, RunApi.AGAIN);
        routes.resolveSubject(run -> subject(run.id()), RunApi.FILES);
        routes.resolveSubject(run -> subject(run.id()), ReportApi.REPORT);
        routes.resolveSubject(run -> subject(run.id()), UndoApi.PREVIEW, UndoApi.START, UndoApi.GET);
        routes.resolveSubject(run -> subject(run.id()), UndoApi.KEPT);
    }

    /** A rejected run finds its pipeline anew, and outside its project's folder that may be anyone's. */
    void checkRepeat(Run run) {
        Run.Owner owner = run.owner();
        if (Caller.current().isOwner()
                || owner == null
                || !run.wasRejectedUnread()
                || run.origin().sentTo() != null) {
            return;
        }
        if (folderOf(run.origin().object().key())
                .filter(project -> project.id().equals(owner.projectId()))
                .isEmpty()) {
            throw new ApiException(
                    ErrorCode.FORBIDDEN,
                    "The file of the run " + run.id() + " lies outside the project's folder, so only the runtime's"
                            + " owner may try it again. Ask the owner, or upload it into the project.");
        }
    }

    UploadApi.Earlier visible(UploadApi.Earlier earlier) {
        return new UploadApi.Earlier(
                ifVisible(earlier.sameName()), ifVisible(earlier.sameContent()), earlier.sameSize());
    }

    private UploadApi.@Nullable Loaded ifVisible(UploadApi.@Nullable Loaded loaded) {
        return loaded == null || ids(and(eq(loaded.runId()), visible())).isEmpty() ? null : loaded;
    }

    private RequestSubject subject(String runId) {
        Run run = store.find(runId).orElse(null);
        if (run == null) {
            return RequestSubject.UNKNOWN;
        }
        Run.Owner owner = run.owner();
        Optional<Project> project = owner != null
                ? tenants.byId(owner.projectId())
                : folderOf(run.file())
                        .filter(it -> !run.createdAt().isBefore(it.project().createdAt()));
        String sender = run.origin().sender();
        return new RequestSubject(
                project.map(it -> it.organisation().code()).stream().toList(),
                owner == null ? run.file() : owner.pipeline(),
                sender != null && sender.equals(Caller.current().userId()));
    }

    private Optional<Project> folderOf(String key) {
        return RawKeys.possibleProject(key).flatMap(tenants::find);
    }

    private static Bson of(Project project) {
        return or(
                eq("owner.projectId", project.id()),
                and(
                        eq("owner", null),
                        regex("file", "^" + RawKeys.folderOf(project.ref()), "i"),
                        Filters.gte("createdAt", project.project().createdAt())));
    }

    private List<String> ids(Bson filter) {
        return store.runs()
                .find(filter, Document.class)
                .projection(Projections.include("_id"))
                .sort(Sorts.descending("createdAt"))
                .limit(MOST_RUNS)
                .map(run -> run.getString("_id"))
                .into(new ArrayList<>());
    }

    private static Bson own() {
        return eq(RunStore.SENDER, String.valueOf(Caller.current().userId()));
    }
}
