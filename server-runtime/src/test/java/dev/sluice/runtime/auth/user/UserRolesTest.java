package dev.sluice.runtime.auth.user;

import static dev.sluice.runtime.testkit.TestOrganisation.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.AuditApi;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.api.repair.RepairApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.raw.MetadataFile;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.TestOrganisation;
import dev.sluice.runtime.testkit.TestOrganisation.Member;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What each role does from end to end, and that it cannot get round its limits. */
class UserRolesTest {
    private final TestOrganisation team = new TestOrganisation();
    private final FileProject fileProject = team.fileProject();
    private final ProjectRef project = fileProject.pipeline().project();
    private final Selection all = Selection.of(fileProject.pipeline().toString());

    @AfterEach
    void close() {
        team.close();
    }

    @Test
    void anUploaderCorrectsTheirOwnRowsAndNoOthers() throws IOException {
        AdminApi uploader = team.join(Role.UPLOADER).api();
        String theirs = fileProject.load(FileProject.csv(1, 2, n -> n == 1)).runId();
        String notMine = open(team.owner(), all).getFirst().id();
        var mine = team.load(uploader, FileProject.csv(3, 5, n -> n > 3));

        assertThat(open(uploader, all)).hasSize(2);
        assertThat(uploader.call(FailureApi.CAUSES, all).causes().getFirst().firstSeen())
                .isAfterOrEqualTo(mine.createdAt());
        assertThat(List.of(all.withRunId(theirs), all.withRunIds(List.of(theirs)), all.withIds(List.of(notMine))))
                .allSatisfy(selection -> assertThat(open(uploader, selection)).isEmpty());
        assertThat(refusal(() -> uploader.call(
                                ReplayApi.START, new ReplayApi.NewReplay(all, RouteCases.repair(), null, null, null)))
                        .code())
                .isEqualTo(ErrorCode.FORBIDDEN);
        var edit = new ReplayApi.Edit(Json.object().put("n", 9).put("close", 1), null);
        assertThat(uploader.call(
                                ReplayApi.START,
                                new ReplayApi.NewReplay(all.withIds(List.of(notMine)), null, edit, null, null))
                        .selected())
                .isZero();

        uploader.call(
                ReplayApi.START,
                new ReplayApi.NewReplay(
                        all.withIds(List.of(open(uploader, all).getFirst().id())), null, edit, null, null));
        await().atMost(FileProject.TIMEOUT).until(() -> fileProject.numbers().contains(9));
        try (var csv = uploader.download(
                FailureApi.EXPORT,
                new FailureApi.Export(all.withStatuses(FailureStatus.OPEN), FailureApi.Format.CSV, null))) {
            team.load(uploader, new String(csv.readAllBytes(), UTF_8).replace("n/a", "7"));
        }

        assertThat(open(team.owner(), all)).extracting(FailureApi.Failure::id).containsExactly(notMine);
        assertThat(fileProject.numbers()).hasSize(4);
    }

    @Test
    void aMetadataFileOrAKeyLeadsToNobodyElsesData() {
        AdminApi admin = team.join(Role.ADMIN).api();
        AdminApi uploader = team.join(Role.UPLOADER).api();
        String outside = TestOrganisation.newName() + "/batch/";
        fileProject.put(outside + "a.csv", FileProject.csv(1, 1));
        fileProject.put(fileProject.folder() + "theirs/a.csv", FileProject.csv(2, 2));
        team.upload(uploader, "mine/a.csv", FileProject.csv(3, 3));

        assertThat(bulk(admin, outside).reason()).contains("outside the project's folder");
        assertThat(bulk(uploader, fileProject.folder() + "theirs/").reason()).contains("someone else");
        var single = team.upload(
                uploader, "theirs/a.metadata.json", new MetadataFile.Single(fileProject.code(), null, "a.csv").json());
        assertThat(uploader.call(RunApi.AGAIN, new RunApi.Restart(single.runId(), null))
                        .reason())
                .contains("someone else");
        assertThat(refusal(() -> admin.call(
                                UploadApi.SEND,
                                new UploadApi.Send(fileProject.pipeline(), outside + "a.csv", null, null)))
                        .code())
                .isEqualTo(ErrorCode.NOT_FOUND);
        assertThat(admin.call(UploadApi.BROWSE, new UploadApi.Browse(outside, null))
                        .objects())
                .isEmpty();
        assertThat(admin.call(UploadApi.BROWSE, new UploadApi.Browse(null, null))
                        .folders())
                .containsExactly(team.organisation() + "/");

        bulk(uploader, fileProject.folder() + "mine/");
        assertThat(FileProject.summary(fileProject.settled(fileProject.folder() + "mine/")))
                .isEqualTo("succeeded 1=1+0+0");
        assertThat(fileProject.numbers()).containsExactly(3);
    }

    @Test
    void anAdminCannotLeadAConnectorOrAProcessorOutOfTheOrganisation() {
        AdminApi admin = team.join(Role.ADMIN).api();
        String here = fileProject.runtime().url().getAuthority();
        for (String definition : List.of(
                "{'type': 'http', 'url': 'http://HERE/health'}",
                "{'type': 'slack', 'token': 't', 'apiUrl': 'http://HERE'}",
                "{'type': 's3', 'endpoint': 'http://HERE', 'bucket': 'bucket', 'accessKey': 'a', 'secretKey': 's'}",
                "{'type': 'postgres', 'url': 'postgresql://HERE/db', 'user': 'u', 'password': 'p'}",
                "{'type': 'mongodb', 'uri': 'mongodb://HERE', 'database': 'sluice'}",
                "{'type': 'mongodb', 'uri': 'mongodb://u:p@HERE', 'database': 'sluice'}",
                "{'type': 'mongodb', 'uri': 'mongodb://HERE', 'user': 'u', 'password': 'p', 'database': 'sluice'}",
                "{'type': 'mongodb', 'uri': 'mongodb://u:p@HERE/?authMechanism=GSSAPI', 'database': 'sluice'}")) {
            JsonNode json = Json.read(definition.replace('\'', '"').replace("HERE", here), JsonNode.class);
            assertThat(List.of(
                            refusal(() ->
                                    admin.call(ConnectorApi.SAVE, new ConnectorApi.Definition(project, "c", json))),
                            refusal(() -> admin.call(ConnectorApi.TEST, new ConnectorApi.Trial(project, "c", json)))))
                    .as(definition)
                    .extracting(ApiException::code)
                    .containsOnly(ErrorCode.FORBIDDEN);
        }
        assertThat(List.of(
                        refusal(() -> admin.call(
                                TenantApi.SET_PIPELINE_PROCESSOR,
                                new TenantApi.PipelineProcessor(fileProject.pipeline(), "theirs"))),
                        refusal(() -> admin.call(
                                TenantApi.EDIT_PROJECT, new TenantApi.ProjectEdit(project, null, "theirs")))))
                .extracting(ApiException::code)
                .containsOnly(ErrorCode.FORBIDDEN);

        // These are only saved: their name is never looked up.
        var database = Json.object()
                .put("type", "mongodb")
                .put("uri", "mongodb+srv://db.sluice.invalid")
                .put("user", "u")
                .put("password", "p");
        var hidden = (ObjectNode) team.owner()
                .call(ConnectorApi.SAVE, new ConnectorApi.Definition(project, "db", database.put("database", "ours")))
                .definition();
        admin.call(ConnectorApi.SAVE, new ConnectorApi.Definition(project, "db", hidden.put("timeoutSeconds", 9)));
        assertThat(refusal(() -> admin.call(
                        ConnectorApi.SAVE,
                        new ConnectorApi.Definition(project, "db", hidden.put("database", "theirs")))))
                .hasMessageContaining("stored secrets");

        for (String uri : List.of(
                "mongodb+srv://db.sluice.invalid/?proxyHost=127.0.0.1",
                "mongodb+srv://db.sluice.invalid/?authMechanism=GSSAPI")) {
            var definition = new ConnectorApi.Definition(project, "c", database.put("uri", uri));
            assertThat(refusal(() -> admin.call(ConnectorApi.SAVE, definition)).code())
                    .as(uri)
                    .isEqualTo(ErrorCode.FORBIDDEN);
        }
        var open = new ConnectorApi.Definition(
                project,
                "c",
                database.put("uri", "mongodb+srv://db.sluice.invalid").without(List.of("user", "password")));
        assertThat(refusal(() -> admin.call(ConnectorApi.SAVE, open))).hasMessageContaining("a user and a password");

        // What the owner set up does not stand in the way of the admin's own bundles.
        fileProject
                .runtime()
                .apply(project, "{\"connectors\": {\"c\": {\"type\": \"http\", \"url\": \"http://" + here + "/\"}}}");
        assertThat(admin.call(CatalogApi.APPLY, admin.call(CatalogApi.EXPORT, new CatalogApi.OfProject(project)))
                        .changes())
                .isEmpty();
    }

    @Test
    void anAnalystsRepairIsReplayedAtOnceAndTheHeldRunGoesOnWhenItIsApproved() {
        AdminApi analyst = team.join(Role.ANALYST).api();
        fileProject.define("\"schema\": {\"fields\": [{\"name\": \"size\", \"type\": \"int\"}]}");
        var held = fileProject.load("size\n" + "big\n".repeat(2410));
        JsonNode repair = Json.read("""
                [{"transformation_fn": "add_key", "transformation_params": {"key": "size", "value": 9}}]""", JsonNode.class);

        var applied = analyst.call(RepairApi.APPLY, new RepairApi.Apply(all, repair, null, null, null, null, null));

        assertThat(applied.describe()).contains("waits for an admin", "stays unread");
        await().atMost(FileProject.TIMEOUT)
                .until(() -> analyst.call(
                                ReplayApi.JOB, new ReplayApi.OfJob(applied.job().id()))
                        .status()
                        .hasEnded());
        assertThat(fileProject.rows().countDocuments()).isEqualTo(held.read());
        assertThat(fileProject.receipts().getFirst().status()).isEqualTo(held.status());

        team.owner().call(DraftApi.APPROVE, new DraftApi.OfDraft(applied.draft().id()));

        fileProject.when(held.file(), run -> run.status().hasEnded());
        assertThat(fileProject.rows().countDocuments()).isEqualTo(2410);
        assertThat(open(analyst, all)).isEmpty();
    }

    @Test
    void anAnalystsRepairWaitsForAnAdminAndTheLogTellsWhoDidWhat() {
        Member analyst = team.join(Role.ANALYST);
        Member admin = team.join(Role.ADMIN);
        var ofPipeline = new CatalogApi.OfPipeline(fileProject.pipeline());
        JsonNode repair = RouteCases.repair();
        var draft = new DraftApi.OfDraft(analyst.api()
                .call(DraftApi.CREATE, new DraftApi.NewDraft(fileProject.pipeline(), repair, null))
                .id());
        refusal(() -> analyst.api().call(DraftApi.APPROVE, draft));
        assertThat(analyst.api().call(CatalogApi.PIPELINE, ofPipeline).summary().version())
                .isEqualTo(1);

        CatalogApi.PipelineDetail approved = admin.api().call(DraftApi.APPROVE, draft);
        String file = team.load(analyst.api(), FileProject.csv(1, 1)).file();
        String key = admin.api()
                .call(KeyApi.CREATE, new KeyApi.NewKey(project, null))
                .key();
        admin.api().call(KeyApi.REVOKE, new KeyApi.OfKey(key));

        assertThat(approved.definition().get("prepare")).isEqualTo(repair);
        assertThat(approved.author()).isEqualTo(admin.name());
        assertThat(approved.note()).contains(analyst.name());
        assertThat(admin.api().call(DraftApi.LIST, new DraftApi.Query(null)).drafts())
                .isEmpty();
        var log = admin.api()
                .call(AuditApi.LIST, new AuditApi.Query(null, null, null, null, null, null))
                .entries();
        assertThat(log.reversed())
                .extracting(entry -> entry.user() + " " + entry.action() + " "
                        + entry.outcome().code())
                .containsSubsequence(
                        "owner bundle.apply done",
                        "owner user.create done",
                        analyst.name() + " user.sign-in done",
                        analyst.name() + " draft.create done",
                        analyst.name() + " draft.approve denied",
                        admin.name() + " draft.approve done",
                        analyst.name() + " file.upload done",
                        admin.name() + " key.revoke done");
        assertThat(Json.text(log))
                .contains(file, KeyApi.idOf(key))
                .doesNotContain(key, "remove_key", TestOrganisation.PASSWORD);
    }

    private RunApi.Receipt bulk(AdminApi api, String directory) {
        var metadata = new MetadataFile.Bulk(fileProject.code(), null, fileProject.bucket(), directory);
        String run = team.upload(api, TestOrganisation.newName() + ".metadata.json", metadata.json())
                .runId();
        return api.call(RunApi.GET, new RunApi.OfRun(run));
    }

    private static List<FailureApi.Failure> open(AdminApi api, Selection selection) {
        return api.call(
                        FailureApi.PAGE,
                        new FailureApi.PageRequest(selection.withStatuses(FailureStatus.OPEN), null, null))
                .failures();
    }
}
