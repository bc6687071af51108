package dev.sluice.runtime.failure.replay;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.JobStatus;
import dev.sluice.domain.api.ReplayApi.Jobs;
import dev.sluice.domain.api.ReplayApi.JobsRequest;
import dev.sluice.domain.api.ReplayApi.NewReplay;
import dev.sluice.domain.api.ReplayApi.RecordOutcome;
import dev.sluice.domain.api.ReplayApi.Records;
import dev.sluice.domain.api.ReplayApi.RecordsRequest;
import dev.sluice.domain.api.ReplayApi.Resume;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.failure.ReplayableRecords;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.RequestSubject;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.work.WorkflowLauncher;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Starts, steers and shows replay jobs. None of it waits for Temporal. */
record ReplayRoutes(
        ReplayJobStore jobs,
        ReplayRecordStore records,
        ReplaySelector selector,
        WorkflowLauncher launcher,
        ReplayableRecords failures,
        Pipelines pipelines) {
    private static final int ID_DIGITS = 16;

    void addTo(Routes routes) {
        routes.serve(ReplayApi.START, request -> start(request, null));
        routes.serve(ReplayApi.JOBS, this::list);
        routes.serve(ReplayApi.JOB, job -> view(jobs.require(job.id())));
        routes.serve(ReplayApi.PAUSE, job -> view(jobs.update(job.id(), ReplayJob::pause)));
        routes.serve(ReplayApi.RESUME, this::resume);
        routes.serve(ReplayApi.CANCEL, job -> view(jobs.update(job.id(), ReplayJob::cancel)));
        routes.serve(ReplayApi.RECORDS, this::listRecords);
        routes.resolveSubject(job -> subject(job.id()), ReplayApi.JOB, ReplayApi.PAUSE, ReplayApi.CANCEL);
        routes.resolveSubject(job -> subject(job.id()), ReplayApi.RESUME);
        routes.resolveSubject(job -> subject(job.id()), ReplayApi.RECORDS);
    }

    /** The job of a deleted pipeline is the owner's alone, as its name may have gone to another. */
    private RequestSubject subject(String id) {
        return jobs.find(id)
                .map(ReplayJob::plan)
                .filter(plan -> Caller.current().isOwner()
                        || pipelines.byId(plan.pipelineId()).isPresent())
                .map(plan -> RequestSubject.at(plan.pipeline())
                        .ownedByCaller(Objects.equals(
                                plan.startedBy(), Caller.current().userId())))
                .orElse(RequestSubject.UNKNOWN);
    }

    Job start(NewReplay request, @Nullable WaitingRuns runs) {
        LivePipeline pipeline = failures.pipeline(request.selection());
        Repair.of(request.selection(), request.repair(), request.edit(), pipelines.salts(), pipeline);
        if (request.ratePerSecond() != null && request.ratePerSecond() < 1) {
            throw ApiException.invalid("The rate must be 1 or more records a second. Leave it out for no limit.");
        }
        String unique = Objects.requireNonNullElseGet(
                request.requestId(), () -> UUID.randomUUID().toString());
        String user = Caller.current().userId();
        var plan = new ReplayJob.Plan(
                Digests.sha256(pipeline.id() + Objects.toString(user, ""), unique)
                        .substring(0, ID_DIGITS),
                pipeline.id(),
                pipeline.ref(),
                request.selection(),
                request.repair() instanceof ArrayNode steps
                        ? (ArrayNode) pipelines.salts().hide(pipeline.ids().projectId(), steps)
                        : null,
                null,
                Instant.now(),
                user,
                request.edit() == null ? null : failures.sensitive().vault().encrypt(Json.text(request.edit())),
                pipeline.pipeline().sensitive().paths());
        ReplayJob job = ReplayJob.of(plan, pipeline.version(), request.ratePerSecond());
        job.setWaitingRuns(runs);
        job = jobs.add(job);
        if (job.status() == JobStatus.SELECTING) {
            // The selection is frozen by its first part, so that part is taken before the caller hears back.
            selector.selectMore(job, pipeline.ids());
        }
        launcher.wake();
        return view(jobs.require(job.id()));
    }

    private Job view(ReplayJob job) {
        return job.view(shownReason(job));
    }

    /** The reasons that a job has stored may quote a field that has become sensitive since it started. */
    private UnaryOperator<String> shownReason(ReplayJob job) {
        Set<List<String>> then = Objects.requireNonNullElse(job.plan().sensitive(), Set.of());
        boolean safe = then.containsAll(pipelines
                .sensitive(job.plan().pipelineId())
                .since(job.pipelineVersion())
                .paths());
        return reason -> safe ? reason : "The reason is hidden, because it may quote a sensitive value.";
    }

    private Job resume(Resume request) {
        if (request.ratePerSecond() != null && request.ratePerSecond() < 0) {
            throw ApiException.invalid("The rate must be 1 or more records a second, or 0 for no limit.");
        }
        int version =
                pipelines.require(jobs.require(request.id()).plan().pipeline()).version();
        ReplayJob job = jobs.update(request.id(), paused -> paused.resume(version, request.ratePerSecond()));
        launcher.wake();
        return view(job);
    }

    private Jobs list(JobsRequest request) {
        int limit = FailureApi.pageSize(request.limit());
        List<ReplayJob> found = jobs.newest(
                request.pipeline() == null
                        ? null
                        : pipelines.require(request.pipeline()).id(),
                ReplayJobStore.visible(pipelines.allCached()),
                request.after(),
                limit + 1);
        return new Jobs(
                found.stream().limit(limit).map(this::view).toList(),
                found.size() > limit ? ReplayJobStore.order(found.get(limit - 1)) : null);
    }

    private Records listRecords(RecordsRequest request) {
        String after = request.after();
        if (after != null && !after.matches("-?[0-9]{1,18}")) {
            throw FailureApi.invalidCursor();
        }
        ReplayJob job = jobs.require(request.id());
        return records.page(
                job.id(),
                shownReason(job),
                request.outcome() == null ? List.of(RecordOutcome.values()) : List.of(request.outcome()),
                after == null ? Long.MIN_VALUE : Long.parseLong(after),
                FailureApi.pageSize(request.limit()));
    }
}
