package dev.sluice.runtime.source.files.answer;

import static dev.sluice.runtime.testkit.FileProject.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.AnswerApi;
import dev.sluice.domain.api.AuditApi;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.upload.Transfer;
import dev.sluice.domain.upload.Uploader;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.PipelineOverview;
import dev.sluice.runtime.testkit.TestOrganisation;
import dev.sluice.runtime.testkit.TestPostgres;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.bson.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RememberedAnswersTest {
    private static final String DATES = """
            "schema": {"fields": [{"name": "day", "type": "date"}]}""";
    private static final String STYLES = """
            "schema": {"fields": [{"name": "n", "type": "int"}, {"name": "style", "type": "string"}]}""";

    @AutoClose
    private final TestOrganisation team = new TestOrganisation();

    private final FileProject project = team.fileProject();
    private final TestRuntime runtime = project.runtime();
    private final AdminApi api = team.owner();

    @TempDir
    Path folder;

    @Test
    void aRenamedColumnOfAKeyedTableIsHeldAndOnceMappedBothNamesLoad() throws Exception {
        TestPostgres postgres = TestPostgres.get();
        String table = postgres.newSchema() + ".beers";
        String bundle = """
                connectors: {db: {type: postgres, url: "postgresql://127.0.0.1:%d/postgres", user: %s, password: %s}}
                pipelines:
                  - pipelineCode: %s
                    startNodeId: store
                    nodes: {store: {type: end, target_id: out}}
                    targets: {out: {connector: db, table: %s, keyFields: [id]}}
                """.formatted(postgres.port(), TestPostgres.USER, TestPostgres.PASSWORD, project.code(), table);
        String styles = "SELECT coalesce(style, 'NULL') FROM " + table + " ORDER BY id";
        runtime.apply(project.pipeline().project(), bundle);
        project.load("id,style\n1,Stout\n2,Lager\n3,Porter\n");

        Receipt held = project.load("id,category\n1,Lager\n2,Stout\n3,Porter\n");
        Receipt waiting = project.load("id,category\n4,Gose\n");

        assertThat(summary(held)).isEqualTo("held 0=0+0+0");
        assertThat(Json.tree(held).path("hold").asText()).isEqualTo("columns");
        assertThat(Json.text(held.columns()))
                .isEqualTo("{\"missing\":[\"style\"],\"extra\":[\"category\"],\"proposed\":{\"category\":\"style\"}}");
        assertThat(postgres.run(styles)).containsExactly("Stout", "Lager", "Porter");
        assertThat(Json.text(held)).doesNotContain("Porter");
        assertThat(Json.text(api.call(RunApi.QUESTION, new RunApi.OfRun(held.runId()))
                        .sample()))
                .contains("Porter");
        assertThat(runtime.cli("runs", "show", held.runId()).out())
                .contains("sluice runs resume " + held.runId() + " --map category=style");
        var overview = new PipelineOverview(runtime, project.pipeline());
        assertThat(await().atMost(FileProject.TIMEOUT)
                        .until(overview::alerts, alerts -> !alerts.isEmpty())
                        .getFirst()
                        .detail())
                .contains("columns")
                .doesNotContain("category");
        assertThat(resume(held).hold()).isEqualTo(Hold.COLUMNS);

        assertThat(summary(resume(held, "--map", "category=style"))).isEqualTo("succeeded 3=3+0+0");
        assertThat(project.when(waiting.file(), run -> run.status().hasEnded()).status())
                .isEqualTo(Status.SUCCEEDED);
        runtime.apply(
                project.pipeline().project(), bundle.replace("startNodeId", "pipelineName: Beers\n    startNodeId"));
        assertThat(project.load("id,style\n1,Bock\n").status()).isEqualTo(Status.SUCCEEDED);
        assertThat(project.load("id,category\n2,Mild\n").status()).isEqualTo(Status.SUCCEEDED);
        assertThat(postgres.run(styles)).containsExactly("Bock", "Mild", "Porter", "Gose");
        assertThat(descriptions()).containsExactly("Read the column \"category\" as \"style\".");

        removeTheAnswer();
        assertThat(summary(restart("again", held))).isEqualTo("succeeded 3=3+0+0");
        assertThat(project.load("id,category\n2,Pils\n").hold()).isEqualTo(Hold.COLUMNS);
        assertThat(api.call(AuditApi.LIST, new AuditApi.Query(team.organisation(), null, "answer", null, null, null))
                        .entries())
                .map(entry -> entry.action() + " " + entry.details().get("answer"))
                .containsExactly(
                        "answer.delete Read the column \"category\" as \"style\".",
                        "answer.create Read the column \"category\" as \"style\".");
    }

    @Test
    void aRenamedColumnDoesNotSlipPastItsMaskAndAMistakenMapIsNotKept() {
        project.define("""
                "prepare": [{"transformation_fn": "mask", "transformation_params": {"key": "card", "keepLast": 4}}]""");
        project.load("n,card\n1,4111111111111111\n");
        Receipt held = project.load("n,\"card, no = 1\"\n2,5500005555555559\n");

        assertThat(held.hold()).isEqualTo(Hold.COLUMNS);
        assertThat(resume(held, "--map", "card, no = 1=crad").hold()).isEqualTo(Hold.COLUMNS);
        assertThat(resume(held, "--map", "crad no=card").hold()).isEqualTo(Hold.COLUMNS);
        assertThat(descriptions()).isEmpty();
        assertThat(resume(held, "--map", "card, no = 1=card").status()).isEqualTo(Status.SUCCEEDED);

        assertThat(project.rows().distinct("card", String.class))
                .containsExactlyInAnyOrder("************1111", "************5559");
        assertThat(descriptions()).containsExactly("Read the column \"card, no = 1\" as \"card\".");
    }

    @Test
    void acceptedColumnsCoverThatMismatchAloneUntilTheAnswerIsRemoved() throws IOException {
        project.define(STYLES).load("n,style\n1,a\n");

        assertThat(ingest("n,price\n2,3\n", "--accept-columns").path("status").asText())
                .isEqualTo("succeeded");

        assertThat(descriptions()).containsExactly("Load files that lack \"style\" and have \"price\".");
        assertThat(project.load("n,colour\n3,red\n").hold()).isEqualTo(Hold.COLUMNS);
        Receipt same = project.load("n,price\n4,5\n");
        assertThat(same.status()).isEqualTo(Status.SUCCEEDED);
        assertThat(runtime.cli("runs", "show", same.runId()).out()).contains("Absent columns: style");
        removeTheAnswer();
        assertThat(project.load("n,price\n5,6\n").hold()).isEqualTo(Hold.COLUMNS);
    }

    @Test
    void anUploadersAnswerServesTheirRunAndWaitsAsADraft() {
        project.define(STYLES).load("n,style\n1,a\n");
        AdminApi uploader = team.join(Role.UPLOADER).api();
        Receipt held = team.load(uploader, "n,price\n2,3\n");

        uploader.call(
                RunApi.RESUME, new RunApi.Restart(held.runId(), Json.object().put("acceptColumns", true)));

        assertThat(project.settled(held.file()).status()).isEqualTo(Status.SUCCEEDED);
        assertThat(descriptions()).isEmpty();
        Receipt next = project.load("n,price\n3,4\n");
        assertThat(next.hold()).isEqualTo(Hold.COLUMNS);
        assertThat(TestOrganisation.refusal(() -> uploader.call(RunApi.QUESTION, new RunApi.OfRun(next.runId())))
                        .code())
                .isEqualTo(ErrorCode.NOT_FOUND);
        var drafts = new DraftApi.Query(project.pipeline());
        DraftApi.Draft draft = api.call(DraftApi.LIST, drafts).drafts().getFirst();
        assertThat(draft.answer().description()).contains("price");

        assertThat(runtime.cli("draft", "approve", draft.id()).out()).contains("remembers the answer");

        assertThat(project.when(next.file(), run -> run.status().hasEnded()).status())
                .isEqualTo(Status.SUCCEEDED);
        assertThat(api.call(DraftApi.LIST, drafts).drafts()).isEmpty();
        assertThat(answers()).map(AnswerApi.Answer::author).containsExactly(draft.author());
    }

    @Test
    void anOptionIsRememberedOnlyAsAnAnswerAndARunKeepsTheHistoryThatItReadWith() throws IOException {
        project.define(DATES);
        assertThat(ingest("day\n01/02/2026\n", "--date-order", "mdy")
                        .path("status")
                        .asText())
                .isEqualTo("succeeded");
        Receipt held = project.load("day\n03/04/2026\n");
        assertThat(held.question().choices())
                .isNotEmpty()
                .allMatch(choice -> choice.result().rows().isEmpty());

        resume(held, "--date-order", "dmy", "--delimiter", ";");
        Receipt unattended = project.load("day\n05/06/2026\n");
        project.load("day\n25/06/2026\n");

        assertThat(descriptions()).containsExactly("Date order: Day first.");
        assertThat(unattended.files().getFirst().detected()).contains("day first");
        removeTheAnswer();
        assertThat(restart("again", unattended).files()).isEqualTo(unattended.files());
        assertThat(project.load("day\n07/08/2026\n").hold()).isEqualTo(Hold.AMBIGUITY);
    }

    @Test
    void anAnswerOfTheUploadPlanIsRememberedAndGoesWithItsPipeline() {
        project.define(DATES);
        Transfer transfer = Transfer.ofText(
                        UUID.randomUUID().toString(),
                        project.pipeline(),
                        project.code() + ".a.pipeline.csv",
                        "day\n03/04/2026\n")
                .withAnswers(FileOptions.DETECT.with(CommonOptions.DATE_ORDER, "mdy"));

        new Uploader(api, Duration.ZERO).send(transfer, _ -> {});

        assertThat(project.settled(transfer.key()).status()).isEqualTo(Status.SUCCEEDED);
        assertThat(project.rows().find().first().toJson()).contains("2026-03-04");
        var pipeline = new CatalogApi.OfPipeline(project.pipeline());
        assertThat(api.call(AnswerApi.HISTORY, pipeline).answers()).isEqualTo(transfer.answers());
        String id = api.call(CatalogApi.PIPELINE, pipeline).summary().pipelineId();
        assertThat(revisions(id)).isPositive();
        api.call(
                DeletionApi.DELETE_PIPELINE,
                new DeletionApi.PipelineDeletion(
                        project.pipeline(),
                        api.call(DeletionApi.PIPELINE_IMPACT, pipeline).lost()));
        await().atMost(FileProject.TIMEOUT).until(() -> revisions(id) == 0);
    }

    @Test
    void anAnswerWithWhichEveryRecordFailsIsNotRemembered() {
        Receipt held = project.define(DATES).load("day\n03/04/2026\n");

        assertThat(summary(resume(held, "--date-order", "ymd"))).isEqualTo("partial 1=0+0+1");

        assertThat(descriptions()).isEmpty();
        assertThat(summary(restart("again", held, "--date-order", "dmy"))).isEqualTo("succeeded 1=1+0+0");
        assertThat(descriptions()).containsExactly("Date order: Day first.");
    }

    @Test
    void aListThatIsFoundAfterTheLastRowHoldsTheRunAndIgnoringItDoublesNothing() {
        try (var sink = new HttpSink()) {
            project.deliverTo(sink).define(FileProject.LENIENT);
            String json = IntStream.rangeClosed(1, 1500)
                    .mapToObj(n -> "{\"n\": " + n + ", \"text\": \"" + "x".repeat(1000) + "\"}")
                    .collect(Collectors.joining(
                            ",",
                            "{\"rows\": [",
                            "], \"returns\": [{\"n\": 1, \"why\": \"a\"}, {\"n\": 2, \"why\": \"b\"}]}"));

            Receipt held = loadJson("late", json);

            assertThat(summary(held)).isEqualTo("held 1500=1500+0+0");
            assertThat(api.call(RunApi.QUESTION, new RunApi.OfRun(held.runId())))
                    .isEqualTo(held.question());
            assertThat(held.question().choices()).hasSize(1);
            assertThatThrownBy(() -> api.call(
                            RunApi.RESUME,
                            new RunApi.Restart(held.runId(), Json.object().put("recordPath", "$.returns"))))
                    .hasMessageContaining("other rows");
            assertThat(summary(resume(held))).isEqualTo("held 1500=1500+0+0");
            String part = held.question().choices().getFirst().answer().get(CommonOptions.IGNORE)[0];
            assertThat(summary(resume(held, "--ignore", part))).isEqualTo("succeeded 1500=1500+0+0");
            assertThat(sink.received()).hasSize(1500);
            assertThat(loadJson("next", json + "\n").status()).isEqualTo(Status.SUCCEEDED);
        }
    }

    @Test
    void aChosenListIsAskedAboutAgainOnceItsAnswerIsRemoved() {
        project.define("\"pipelineName\": \"No schema\"");
        String json = "{\"sold\": [{\"n\": 1}, {\"n\": 2}], \"returned\": [{\"m\": 3}, {\"m\": 4}]}";
        Receipt held = loadJson("first", json);

        api.call(
                RunApi.RESUME,
                new RunApi.Restart(
                        held.runId(),
                        Json.tree(held.question().choices().getFirst().answer())));

        assertThat(summary(project.settled(held.file()))).isEqualTo("succeeded 2=2+0+0");
        assertThat(loadJson("second", json + "\n").status()).isEqualTo(Status.SUCCEEDED);
        removeTheAnswer();
        assertThat(answers()).isEmpty();
        assertThat(loadJson("third", json).hold()).isEqualTo(Hold.AMBIGUITY);
    }

    @Test
    void anAnswerForOneFileOfAnArchiveDoesNotOverrideWhatAnotherShows() throws IOException {
        project.define(DATES);
        assertThat(summary(resume(loadZip("day\n03/04/2026\n", "day\n05/25/2026\n"), "--date-order", "dmy")))
                .isEqualTo("succeeded 2=2+0+0");
        assertThat(project.rows().find().map(Document::toJson))
                .anyMatch(row -> row.contains("2026-04-03"))
                .anyMatch(row -> row.contains("2026-05-25"));
    }

    @Test
    void anArchivesOtherTablesAndItsEncodingAreAskedAboutOnce() throws IOException {
        project.define(STYLES + ", \"file\": {\"duplicates\": \"load\"}");
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (String name : List.of("a.txt", "b.psv", "c.psv", "d.dat", "e.csv")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(
                        "n|style\n1|Łódź\n".getBytes(Charset.forName(name.equals("d.dat") ? "windows-1250" : "UTF-8")));
            }
        }
        project.put(project.key("first", "zip"), bytes.toByteArray());

        Receipt run = resume(project.settled(project.key("first", "zip")), "--include", "b.psv");
        run = resume(run, "--include", "c.psv");
        assertThat(summary(resume(run, "--encoding", "windows-1250"))).isEqualTo("succeeded 5=5+0+0");

        project.put(project.key("second", "zip"), bytes.toByteArray());
        assertThat(summary(project.settled(project.key("second", "zip")))).isEqualTo("succeeded 5=5+0+0");
        assertThat(project.rows().find().map(Document::toJson)).hasSize(10).allMatch(row -> row.contains("Łódź"));
    }

    @Test
    void eachFileOfABulkUploadIsComparedToTheOneBefore() throws IOException {
        project.define(STYLES);
        Files.writeString(folder.resolve("a.csv"), "n,style\n1,a\n");
        Files.writeString(folder.resolve("b.csv"), "n\n2\n");

        Receipt held = Json.read(
                runtime.cli(
                                "ingest",
                                folder.toString(),
                                "--bulk",
                                "--pipeline",
                                project.pipeline().toString(),
                                "--wait",
                                "--json")
                        .out(),
                Receipt.class);

        assertThat(summary(held)).isEqualTo("held 1=1+0+0");
        assertThat(api.call(RunApi.QUESTION, new RunApi.OfRun(held.runId()))
                        .sample()
                        .rows())
                .containsExactly(List.of("2"));
        assertThat(summary(resume(held, "--accept-columns"))).isEqualTo("succeeded 2=2+0+0");
    }

    @Test
    void acceptingTheColumnsOfOneFileOfAnArchiveAcceptsNoOtherAndARepeatKeepsEachAnswer() throws IOException {
        project.define(STYLES);
        Receipt run = loadZip("n,category\n1,a\n", "n,price\n2,5\n", "x,y\n3,4\n");

        run = resume(resume(run, "--map", "category=style"), "--accept-columns");

        assertThat(summary(run)).isEqualTo("held 2=2+0+0");
        assertThat(run.columns().extra()).containsExactly("x", "y");
        Receipt done = resume(run, "--ignore", "2.csv");
        assertThat(descriptions())
                .containsExactly(
                        "Read the column \"category\" as \"style\".",
                        "Load files that lack \"style\" and have \"price\".",
                        "Leave \"2.csv\" unread.");
        assertThat(restart("again", done).files())
                .map(RunApi.Line::detected)
                .isEqualTo(done.files().stream().map(RunApi.Line::detected).toList());
    }

    @Test
    void aChosenSheetIsRememberedWithTheOthersAsIgnoredAndRemovedWithThem() throws IOException {
        project.define(FileProject.LOADS_DUPLICATES);
        assertThat(loadMonths("single", "--sheet", "Jan").status()).isEqualTo(Status.SUCCEEDED);

        resume(loadMonths("asks"), "--sheet", "Jan");

        assertThat(descriptions()).containsExactly("Sheet: Jan.", "Leave \"Feb\" unread.");
        assertThat(summary(loadMonths("next"))).isEqualTo("succeeded 2=2+0+0");
        removeTheAnswer();
        assertThat(answers()).isEmpty();
        assertThat(loadMonths("last").hold()).isEqualTo(Hold.AMBIGUITY);
    }

    @Test
    void aFileOfAnArchiveSettlesTheDatesOfTheNext() throws IOException {
        project.define(DATES).load("day\n03/25/2026\n");

        assertThat(summary(loadZip("day\n26/03/2026\n", "day\n03/04/2026\n"))).isEqualTo("succeeded 2=2+0+0");

        assertThat(project.rows()
                        .find()
                        .map(row -> row.getDate("day").toInstant().toString()))
                .containsExactlyInAnyOrder("2026-03-25T00:00:00Z", "2026-03-26T00:00:00Z", "2026-04-03T00:00:00Z");
    }

    @Test
    void anOlderRunThatIsResumedLateDoesNotReplaceTheLastFile() {
        project.define(STYLES);
        Receipt older = project.load("n,price\n1,5\n");
        project.load("n,style\n2,a\n");

        resume(older, "--accept-columns");

        assertThat(project.load("n\n3\n").hold()).isEqualTo(Hold.COLUMNS);
    }

    @Test
    void aFileThatIsReadWithADraftIsStillTheLastFile() {
        project.define(STYLES);
        AdminApi uploader = team.join(Role.UPLOADER).api();
        Receipt held = team.load(uploader, "n,category\n1,a\n");
        uploader.call(
                RunApi.RESUME,
                new RunApi.Restart(
                        held.runId(), Json.object().set("map", Json.object().put("category", "style"))));
        assertThat(project.settled(held.file()).status()).isEqualTo(Status.SUCCEEDED);

        assertThat(project.load("n\n2\n").hold()).isEqualTo(Hold.COLUMNS);
    }

    @Test
    void eachFileOfABurstForAKeyedTargetIsComparedToTheOneBefore() {
        String bundle = """
                pipelines:
                  - pipelineCode: %s
                    paused: %s
                    startNodeId: store
                    nodes: {store: {type: end, target_id: out}}
                    targets: {out: {connector: local-mongodb, collection: rows, keyFields: [n]}}
                """;
        runtime.apply(project.pipeline().project(), bundle.formatted(project.code(), false));
        project.load("n\n1\n");
        runtime.apply(project.pipeline().project(), bundle.formatted(project.code(), true));
        project.load("n,price\n1,5\n");
        Receipt renamed = project.load("n,cost\n1,6\n");

        runtime.apply(project.pipeline().project(), bundle.formatted(project.code(), false));

        assertThat(project.when(renamed.file(), run -> !run.status().isActive() && run.hold() != Hold.PIPELINE)
                        .hold())
                .isEqualTo(Hold.COLUMNS);
        assertThat(project.rows().distinct("price", String.class)).containsExactly("5");
    }

    @Test
    void aQuestionAboutAMaskedColumnStoresNoneOfItsValues() {
        project.define(DATES + """
                , "prepare": [{"transformation_fn": "hash", "transformation_params": {"key": "day", "to": "digest"}}]""");

        Receipt held = project.load("day\n03/04/1981\n");

        assertThat(Json.text(held)).contains("##/##/####").doesNotContain("04/1981");
        assertThat(Json.text(api.call(RunApi.QUESTION, new RunApi.OfRun(held.runId()))))
                .contains("# xxxxx ####")
                .doesNotContain("1981");
    }

    @Test
    void onlyTheNewestRevisionHoldsProfilesAndAnOlderRunStillGetsThem() {
        project.define(STYLES).load("n,style\n1,a\n");
        project.load("n,style,price\n2,a,5\n");
        project.load("n,style,price\n3,a,5\n4,b,5\n5,c,5\n");
        String id = api.call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(project.pipeline()))
                .summary()
                .pipelineId();
        var database = runtime.mongo().getDatabase("sluice");

        assertThat(database.getCollection("readHistories")
                        .find(Filters.eq("pipelineId", id))
                        .map(stored -> Json.read(stored.getString("revision"), HistoryRevision.class)))
                .map(revision -> revision.lastFile().profiles().size())
                .containsExactlyInAnyOrder(0, 2);
        assertThat(new ReadHistoryStore(database)
                        .revision(id, 1)
                        .lastFile()
                        .profiles()
                        .get("style")
                        .values())
                .isEqualTo(3);
    }

    @Test
    void filesOfOneShapeWriteTheHistoryOnce() {
        IntStream.rangeClosed(1, 3).forEach(n -> project.load(FileProject.csv(n, 10 * n)));

        assertThat(revisions(api.call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(project.pipeline()))
                        .summary()
                        .pipelineId()))
                .isEqualTo(1);
    }

    private Receipt loadMonths(String name, String... flags) throws IOException {
        Path file = folder.resolve(name + ".xlsx");
        try (var book = getClass().getResourceAsStream("/dev/sluice/runtime/source/files/intake/two-months.xlsx")) {
            Files.copy(book, file);
        }
        List<String> command = List.of(
                "ingest", file.toString(), "--pipeline", project.pipeline().toString());
        return Json.read(cli(command, flags).toString(), Receipt.class);
    }

    /** Its members are named 0.csv, 1.csv and so on. */
    private Receipt loadZip(String... members) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (int i = 0; i < members.length; i++) {
                zip.putNextEntry(new ZipEntry(i + ".csv"));
                zip.write(members[i].getBytes(StandardCharsets.UTF_8));
            }
        }
        project.put(project.key("all", "zip"), bytes.toByteArray());
        return project.settled(project.key("all", "zip"));
    }

    private Receipt loadJson(String name, String json) {
        project.put(project.key(name, "json"), json);
        return project.settled(project.key(name, "json"));
    }

    private long revisions(String pipelineId) {
        return runtime.mongo()
                .getDatabase("sluice")
                .getCollection("readHistories")
                .countDocuments(Filters.eq("pipelineId", pipelineId));
    }

    private List<AnswerApi.Answer> answers() {
        return runtime
                .cli("answers", "list", "--pipeline", project.pipeline().toString(), "--json")
                .jsonLines()
                .stream()
                .map(line -> Json.read(line.toString(), AnswerApi.Answer.class))
                .toList();
    }

    private List<String> descriptions() {
        return answers().stream().map(AnswerApi.Answer::description).toList();
    }

    private void removeTheAnswer() {
        assertThat(runtime.cli(
                                "answers",
                                "remove",
                                answers().getFirst().id(),
                                "--pipeline",
                                project.pipeline().toString())
                        .exitCode())
                .isZero();
    }

    private JsonNode ingest(String csv, String... flags) throws IOException {
        String file = Files.writeString(folder.resolve("upload.csv"), csv).toString();
        return cli(List.of("ingest", file, "--pipeline", project.pipeline().toString()), flags);
    }

    private Receipt resume(Receipt run, String... flags) {
        return restart("resume", run, flags);
    }

    private Receipt restart(String command, Receipt run, String... flags) {
        return Json.read(cli(List.of("runs", command, run.runId()), flags).toString(), Receipt.class);
    }

    private JsonNode cli(List<String> command, String... flags) {
        Cli result = runtime.cli(Stream.of(command, List.of(flags), List.of("--wait", "--json"))
                .flatMap(List::stream)
                .toArray(String[]::new));
        assertThat(result.out()).as("%s", result).isNotEmpty();
        return result.json();
    }
}
