package dev.sluice.runtime.auth.user;

import static dev.sluice.domain.api.Role.ADMIN;
import static dev.sluice.domain.api.Role.ANALYST;
import static dev.sluice.domain.api.Role.UPLOADER;
import static dev.sluice.runtime.auth.user.RouteCase.Exposure.LIST;
import static dev.sluice.runtime.auth.user.RouteCase.Exposure.NAMED;
import static dev.sluice.runtime.auth.user.RouteCase.Exposure.NEUTRAL;
import static dev.sluice.runtime.auth.user.RouteCase.Exposure.OWN;
import static dev.sluice.runtime.auth.user.RouteCase.Exposure.OWN_PART;
import static dev.sluice.runtime.testkit.TestOrganisation.newName;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.AlertApi;
import dev.sluice.domain.api.AnswerApi;
import dev.sluice.domain.api.AuditApi;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.Endpoint.None;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ResultApi;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.api.TrafficApi;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.UserApi;
import dev.sluice.domain.api.VersionApi;
import dev.sluice.domain.api.repair.RepairApi;
import dev.sluice.domain.api.repair.ReportApi;
import dev.sluice.domain.api.repair.SuggestionApi;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.api.table.TableApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.TestOrganisation;
import dev.sluice.runtime.testkit.TestPostgres;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * A case for each route that a user may call. It is written from the manual, and not from the server's own table. The
 * things that it names are real, so a call that is let in succeeds.
 */
final class RouteCases {
    private final List<RouteCase<?>> cases = new ArrayList<>();
    private final TestOrganisation team;
    private final AdminApi owner;
    private final AdminApi uploader;
    private final PipelineRef pipeline;
    private final ProjectRef project;
    private final String organisation;
    private final Selection all;
    private final RunApi.Receipt run;
    private final FailureApi.Failure failure;
    private final String job;

    RouteCases(TestOrganisation team, AdminApi uploader) {
        this.team = team;
        this.uploader = uploader;
        owner = team.owner();
        pipeline = team.fileProject().pipeline();
        project = pipeline.project();
        organisation = team.organisation();
        all = Selection.of(pipeline.toString());
        run = team.load(uploader, FileProject.csv(1, 3, n -> n == 2));
        failure = owner.call(FailureApi.PAGE, new FailureApi.PageRequest(all, null, null))
                .failures()
                .getFirst();
        job = uploader.call(ReplayApi.START, new ReplayApi.NewReplay(all, null, null, null, null))
                .id();
        await().atMost(FileProject.TIMEOUT)
                .until(() -> owner.call(ReplayApi.JOB, new ReplayApi.OfJob(job))
                                .status()
                                .hasEnded()
                        && Json.text(owner.call(AlertApi.LIST)).contains(pipeline.toString()));
        draft();
        failures();
        files();
        inspecting();
        pipelines();
        sources();
        setUp();
        users();
    }

    List<RouteCase<?>> all() {
        return cases;
    }

    /** What shows that an answer is about the uploader's own work. */
    List<String> ownWorkMarkers() {
        return List.of(run.runId(), failure.id(), job, "\"open\":1", "\"count\":1", "\"failed\":1");
    }

    private void failures() {
        var page = new FailureApi.PageRequest(all, null, null);
        Selection nothing = all.withIds(List.of());
        add(FailureApi.TREE, UPLOADER, LIST, None::new);
        add(FailureApi.CAUSES, UPLOADER, OWN_PART, () -> all);
        add(FailureApi.PAGE, UPLOADER, OWN_PART, () -> page);
        add(FailureApi.MESSAGES, UPLOADER, OWN_PART, () -> page);
        add(FailureApi.COUNT, UPLOADER, OWN_PART, () -> new FailureApi.CountRequest(all, null));
        add(FailureApi.EXPORT, UPLOADER, OWN_PART, () -> new FailureApi.Export(all, FailureApi.Format.CSV, null));
        add(FailureApi.DETAIL, UPLOADER, OWN, () -> new FailureApi.OfFailure(failure.id(), null));
        add(ReplayApi.PREVIEW, UPLOADER, OWN_PART, () -> new ReplayApi.PreviewRequest(all, null, null, null));
        add(ReplayApi.JOBS, UPLOADER, LIST, () -> new ReplayApi.JobsRequest(null, null, null));
        add(ReplayApi.JOB, UPLOADER, OWN, () -> new ReplayApi.OfJob(job));
        add(ReplayApi.RECORDS, UPLOADER, OWN, () -> new ReplayApi.RecordsRequest(job, null, null, null));
        ended(ReplayApi.PAUSE, () -> new ReplayApi.OfJob(job));
        ended(ReplayApi.CANCEL, () -> new ReplayApi.OfJob(job));
        ended(ReplayApi.RESUME, () -> new ReplayApi.Resume(job, null));
        add(ReplayApi.START, UPLOADER, NAMED, () -> new ReplayApi.NewReplay(nothing, null, null, null, null));
        add(FailureApi.REVEAL, ADMIN, NAMED, () -> new FailureApi.OfFailure(failure.id(), null));
        add(SuggestionApi.SUGGEST, ANALYST, NAMED, () -> all);
        add(SuggestionApi.ROWS, ANALYST, NAMED, () -> new SuggestionApi.RowsRequest(all, null, null));
        add(FailureApi.ARCHIVE, ANALYST, NAMED, () -> new FailureApi.StatusChange(nothing, null, null));
        add(FailureApi.RESTORE, ANALYST, NAMED, () -> new FailureApi.StatusChange(nothing, null, null));
    }

    private void files() {
        String name = run.file().substring(run.file().lastIndexOf('/') + 1);
        add(UploadApi.BUCKET, UPLOADER, NEUTRAL, None::new);
        add(UploadApi.EARLIER, UPLOADER, OWN_PART, () -> new UploadApi.Candidate(pipeline, name, 1, null));
        add(
                UploadApi.START,
                UPLOADER,
                NAMED,
                () -> new UploadApi.NewUpload(UUID.randomUUID().toString(), project, newName(), 1, null, null));
        add(RunApi.LIST, UPLOADER, LIST, () -> RunApi.Query.of(null));
        add(RunApi.GET, UPLOADER, OWN, () -> new RunApi.OfRun(run.runId()));
        add(ReportApi.REPORT, UPLOADER, OWN, () -> new ReportApi.Report(run.runId(), ReportApi.Format.CSV));
        add(RunApi.FILES, UPLOADER, OWN, () -> new RunApi.LinesFrom(run.runId(), null));
        ended(RunApi.RESUME, () -> new RunApi.Restart(run.runId(), null));
        ended(RunApi.QUESTION, () -> new RunApi.OfRun(run.runId()));
        add(AnswerApi.LIST, UPLOADER, NAMED, () -> new CatalogApi.OfPipeline(pipeline));
        add(AnswerApi.HISTORY, UPLOADER, NAMED, () -> new CatalogApi.OfPipeline(pipeline));
        cases.add(new RouteCase<>(AnswerApi.REMOVE, ADMIN, NAMED, () -> new AnswerApi.OfAnswer(pipeline, "none"), 404));
        var undone =
                new RunApi.OfRun(team.load(uploader, FileProject.csv(11, 12)).runId());
        add(UndoApi.PREVIEW, UPLOADER, OWN, () -> undone);
        add(UndoApi.START, UPLOADER, OWN, () -> undone);
        add(UndoApi.GET, UPLOADER, OWN, () -> undone);
        add(UndoApi.KEPT, ANALYST, NAMED, () -> new UndoApi.KeptFrom(undone.id(), "out", null));
        ended(RunApi.CANCEL, () -> new RunApi.OfRun(run.runId()));
        add(
                RunApi.AGAIN,
                UPLOADER,
                OWN,
                () -> new RunApi.Restart(
                        team.upload(uploader, "none.1.pipeline.csv", "n").runId(), null));
        add(
                UploadApi.BROWSE,
                ANALYST,
                LIST,
                () -> new UploadApi.Browse(team.fileProject().folder(), null));
        add(
                UploadApi.SEND,
                ANALYST,
                NAMED,
                () -> new UploadApi.Send(
                        pipeline,
                        team.upload(owner, newName() + ".csv", FileProject.csv(9, 9))
                                .key(),
                        null,
                        null));
    }

    private void inspecting() {
        add(SessionApi.ME, UPLOADER, LIST, None::new);
        add(SessionApi.TOKENS, UPLOADER, NEUTRAL, () -> new SessionApi.OfHolder(null));
        add(RuntimeApi.STATUS, UPLOADER, NEUTRAL, None::new);
        add(CatalogApi.CATALOG, UPLOADER, LIST, None::new);
        add(CatalogApi.PIPELINE, UPLOADER, NAMED, () -> new CatalogApi.OfPipeline(pipeline));
        add(OverviewApi.FIGURES, ANALYST, LIST, () -> new OverviewApi.Query(null));
        add(OverviewApi.MESSAGE, ANALYST, LIST, () -> new OverviewApi.OfMessage(failure.messageId()));
        add(TrafficApi.NODES, ANALYST, NAMED, () -> new TrafficApi.Recent(pipeline, null));
        add(ResultApi.LATEST, ANALYST, NAMED, () -> new ResultApi.Latest(pipeline, null));
        cases.add(new RouteCase<>(
                ResultApi.CONVERT_DATES, ADMIN, NAMED, () -> new ResultApi.ConvertDates(pipeline, "none", null), 404));
        add(VersionApi.LIST, ANALYST, NAMED, () -> new VersionApi.Query(pipeline, null, null));
        add(VersionApi.SHOW, ANALYST, NAMED, () -> new VersionApi.OfVersion(pipeline, 1));
        add(AlertApi.LIST, ANALYST, LIST, None::new);
        add(AlertApi.DISMISS, ANALYST, NEUTRAL, () -> new AlertApi.Dismissal(List.of()));
        add(RepairApi.TRY, ANALYST, NAMED, () -> new RepairApi.TrialRequest(pipeline, repair()));
        add(
                RepairApi.APPLY,
                ANALYST,
                NAMED,
                () -> new RepairApi.Apply(
                        Selection.of(pipeline.toString()).withIds(List.of()), repair(), null, null, null, null, null));
        add(DraftApi.LIST, ANALYST, LIST, () -> new DraftApi.Query(null));
        add(DraftApi.CREATE, ANALYST, NAMED, () -> new DraftApi.NewDraft(pipeline, repair(), null));
    }

    private void pipelines() {
        add(DraftApi.DISCARD, ADMIN, NAMED, this::draft);
        add(DraftApi.APPROVE, ADMIN, NAMED, this::draft);
        add(ReplayApi.SAVE_REPAIR, ADMIN, NAMED, () -> new ReplayApi.SavedRepair(pipeline, repair(), null));
        add(CatalogApi.EXPORT, ADMIN, NAMED, () -> new CatalogApi.OfProject(project));
        add(CatalogApi.APPLY, ADMIN, NAMED, () -> owner.call(CatalogApi.EXPORT, new CatalogApi.OfProject(project)));
        add(
                CatalogApi.PREVIEW_APPLY,
                ADMIN,
                NAMED,
                () -> owner.call(CatalogApi.EXPORT, new CatalogApi.OfProject(project)));
        add(CatalogApi.CREATE_PIPELINE, ADMIN, NAMED, this::newPipeline);
        add(
                CatalogApi.SAVE_PIPELINE,
                ADMIN,
                NAMED,
                () -> new CatalogApi.NewVersion(
                        pipeline, current().summary().version(), current().definition(), null));
        add(CatalogApi.SET_STATE, ADMIN, NAMED, () -> new CatalogApi.NewState(pipeline, true, null));
        add(TenantApi.SET_PIPELINE_PROCESSOR, ADMIN, NAMED, () -> new TenantApi.PipelineProcessor(pipeline, ""));
        add(
                VersionApi.ROLL_BACK,
                ADMIN,
                NAMED,
                () -> new VersionApi.Rollback(pipeline, 1, current().summary().version(), null));
        add(DeletionApi.PIPELINE_IMPACT, ADMIN, NAMED, () -> new CatalogApi.OfPipeline(pipeline));
        add(
                DeletionApi.DELETE_PIPELINE,
                ADMIN,
                NAMED,
                () -> new DeletionApi.PipelineDeletion(
                        owner.call(CatalogApi.CREATE_PIPELINE, newPipeline())
                                .summary()
                                .pipeline(),
                        List.of(new DeletionApi.Loss(DeletionApi.Kind.VERSIONS, 1))));
    }

    /** The pipeline is inactive and the connector's password wrong, so whoever is let in hears that. */
    private void sources() {
        var fetching = project.pipeline("fetching");
        team.fileProject().runtime().apply(project, """
                connectors: {shop: {type: postgres, url: "postgresql://127.0.0.1:%d/shop", user: u, password: p}}
                pipelines:
                  - pipelineCode: fetching
                    active: false
                    sources: {orders: {connector: shop, table: orders, cursor: id}}
                    startNodeId: store
                    nodes: {store: {type: end, target_id: out}}
                    targets: {out: {connector: local-mongodb, collection: orders}}
                """.formatted(
                        TestPostgres.get().port()));
        var trial = new SourceApi.SourceTrial(
                project, Json.object().put("connector", "shop").put("table", "orders"));
        add(SourceApi.LIST, ANALYST, LIST, () -> new SourceApi.Scope(null, null));
        add(SourceApi.RUNS, ANALYST, NAMED, () -> new SourceApi.RunQuery(fetching, null, null));
        add(SourceApi.SET_CURSOR, ADMIN, NAMED, () -> new SourceApi.NewCursor(fetching, "orders", "1"));
        add(SourceApi.TEST, ADMIN, NAMED, () -> trial);
        cases.add(
                new RouteCase<>(SourceApi.PULL, ANALYST, NAMED, () -> new SourceApi.PullRequest(fetching, null), 409));
        cases.add(new RouteCase<>(SourceApi.SAMPLE, ADMIN, NAMED, () -> trial, 400));
        cases.add(new RouteCase<>(
                SourceApi.BROWSE, ADMIN, NAMED, () -> new SourceApi.Browsing(project, "shop", null), 400));
    }

    private void setUp() {
        var ofProject = new CatalogApi.OfProject(project);
        var ofOrganisation = new CatalogApi.OfOrganisation(organisation);
        add(ConnectorApi.LIST, ADMIN, NAMED, () -> ofProject);
        add(ConnectorApi.CREATE, ADMIN, NAMED, this::connector);
        add(ConnectorApi.SAVE, ADMIN, NAMED, this::connector);
        add(ConnectorApi.TEST, ADMIN, NAMED, () -> new ConnectorApi.Trial(project, "local-mongodb", null));
        add(
                ConnectorApi.DELETE,
                ADMIN,
                NAMED,
                () -> new ConnectorApi.OfConnector(
                        project, owner.call(ConnectorApi.CREATE, connector()).name()));
        ObjectNode rows = Json.object().put("key", "code");
        rows.putArray("columns").add("code");
        rows.putArray("rows").addArray().add("007");
        Supplier<String> table = () -> owner.call(TableApi.PUT, new TableApi.NewContent(project, "codes", rows))
                .table()
                .name();
        add(TableApi.PUT, ADMIN, NAMED, () -> new TableApi.NewContent(project, "codes", rows));
        add(TableApi.LIST, UPLOADER, NAMED, () -> ofProject);
        add(TableApi.SHOW, UPLOADER, NAMED, () -> new TableApi.OfVersion(project, table.get(), null));
        add(TableApi.REMOVE, ADMIN, NAMED, () -> new TableApi.OfTable(project, table.get()));
        add(KeyApi.CREATE, ADMIN, NAMED, () -> new KeyApi.NewKey(project, null));
        add(KeyApi.LIST, ADMIN, NAMED, () -> ofProject);
        add(
                KeyApi.REVOKE,
                ADMIN,
                NAMED,
                () -> new KeyApi.OfKey(KeyApi.idOf(team.fileProject().runtime().createKey(project))));
        add(KeyApi.ROTATION_IMPACT, ADMIN, NAMED, () -> ofOrganisation);
        add(KeyApi.ROTATE, ADMIN, NAMED, () -> new KeyApi.Rotation(organisation, 100));
        add(TenantApi.QUEUES, ADMIN, NAMED, () -> ofOrganisation);
        add(TenantApi.EDIT_ORGANISATION, ADMIN, NAMED, () -> new TenantApi.OrganisationEdit(organisation, null, null));
        add(TenantApi.EDIT_PROJECT, ADMIN, NAMED, () -> new TenantApi.ProjectEdit(project, null, null));
        add(TenantApi.CREATE_PROJECT, ADMIN, NAMED, this::newProject);
        add(DeletionApi.PROJECT_IMPACT, ADMIN, NAMED, () -> ofProject);
        add(
                DeletionApi.DELETE_PROJECT,
                ADMIN,
                NAMED,
                () -> new DeletionApi.ProjectDeletion(
                        owner.call(TenantApi.CREATE_PROJECT, newProject()).project(), List.of()));
        add(DeletionApi.ORGANISATION_IMPACT, null, NAMED, () -> ofOrganisation);
        add(TenantApi.MOVE_CODE, null, NAMED, () -> new TenantApi.CodeMove(pipeline.code(), project));
    }

    private void users() {
        String user = team.add(UPLOADER);
        add(AuditApi.LIST, ADMIN, LIST, () -> new AuditApi.Query(null, null, "create", null, null, null));
        add(UserApi.LIST, ADMIN, LIST, () -> new UserApi.Query(null));
        add(
                UserApi.CREATE,
                ADMIN,
                NAMED,
                () -> new UserApi.NewUser(organisation, newName(), UPLOADER, TestOrganisation.PASSWORD));
        add(UserApi.SET_ROLE, ADMIN, NAMED, () -> new UserApi.Grant(organisation, user, ANALYST));
        add(UserApi.SET_PASSWORD, ADMIN, NAMED, () -> new UserApi.NewPassword(user, TestOrganisation.PASSWORD));
        add(UserApi.REMOVE, ADMIN, NAMED, () -> new UserApi.OfMember(organisation, team.add(UPLOADER)));
        add(UserApi.DELETE, ADMIN, NAMED, () -> new UserApi.OfUser(team.add(UPLOADER)));
    }

    private <Q> void add(Endpoint<Q, ?> route, Role least, RouteCase.Exposure reach, Supplier<Q> request) {
        cases.add(new RouteCase<>(route, least, reach, request, 200));
    }

    /** The run or job has ended, so whoever is let in hears that it is too late. */
    private <Q> void ended(Endpoint<Q, ?> route, Supplier<Q> request) {
        cases.add(new RouteCase<>(route, UPLOADER, OWN, request, 409));
    }

    private CatalogApi.PipelineDetail current() {
        return owner.call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(pipeline));
    }

    private CatalogApi.NewPipeline newPipeline() {
        return new CatalogApi.NewPipeline(
                project, ((ObjectNode) current().definition()).put("pipelineCode", newName()));
    }

    private TenantApi.NewProject newProject() {
        return new TenantApi.NewProject(new ProjectRef(organisation, newName()), null, false);
    }

    /** Saved, and never looked up or connected to. */
    private ConnectorApi.Definition connector() {
        return new ConnectorApi.Definition(
                project,
                newName(),
                Json.object()
                        .put("type", "mongodb")
                        .put("uri", "mongodb+srv://u:p@db.sluice.invalid")
                        .put("database", "d"));
    }

    private DraftApi.OfDraft draft() {
        return new DraftApi.OfDraft(owner.call(DraftApi.CREATE, new DraftApi.NewDraft(pipeline, repair(), null))
                .id());
    }

    static JsonNode repair() {
        return Json.read("""
                [{"transformation_fn": "Transformation.JSON.remove_key", "transformation_params": {"key": "%s"}}]
                """.formatted(newName()), JsonNode.class);
    }
}
