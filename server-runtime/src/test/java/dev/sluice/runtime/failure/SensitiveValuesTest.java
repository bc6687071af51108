package dev.sluice.runtime.failure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.AlertApi;
import dev.sluice.domain.api.AnswerApi;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ResultApi;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.UserApi;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.pipeline.SensitiveRows;
import dev.sluice.domain.model.record.HiddenValues;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestOrganisation;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.bson.RawBsonDocument;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Plants a card number, makes it fail at every stage, and looks for it wherever an analyst or an operator could. */
class SensitiveValuesTest {
    private static final String CARD = "4929173058264417";
    private static final String OLD_CARD = "5105936271840552";
    private static final String NEW_CARD = "4929173058264410";
    private static final String UNMASKED_CARD = "5105936271840560";

    private final TestRuntime runtime = SharedRuntime.get();
    private final TestOrganisation organisation = new TestOrganisation();
    private final FailingProject payments = new FailingProject(runtime);
    private final FileProject files = new FileProject(runtime, payments.pipeline);
    private AdminApi analyst;

    @BeforeEach
    void signIn() {
        analyst = join(Role.ANALYST);
    }

    @AfterEach
    void close() {
        payments.close();
        organisation.close();
    }

    @Test
    void aCardNumberThatFailsAtEveryStageIsNowhereToBeFound() throws Exception {
        define(true);
        payments.sink.answer(request -> new HttpSink.Answer(422, Map.of(), "Refused: " + request.body()));
        payments.fail(Stream.of("prepare", "branch", "transform", "deliver", "repair")
                .map(stage -> "{\"at\": \"%s\", \"pan\": \"%s\", \"amount\": \"%s\", \"list\": []}"
                        .formatted(stage, CARD, stage.equals("repair") ? "n/a" : "1"))
                .toList());
        files.load("at,pan,amount\nschema,%sx,1\nread,%1$s,1,2,3\n".formatted(CARD));
        Receipt held = files.load("at,number,amount\nheld," + CARD + ",1\n");
        payments.atRest(payments.start(payments.open.withSearch("$.at = repair"), """
                [{"transformation_fn": "compute", "transformation_params": {"key": "spare", "expression": "record.pan"}},
                 {"transformation_fn": "cast", "transformation_params": {"key": "spare", "type": "date"}}]""", null));

        assertThat(payments.list(payments.open)).map(Failure::stage).containsExactlyInAnyOrder(Stage.values());
        assertThat(held.hold()).isEqualTo(RunApi.Hold.COLUMNS);
        assertThat(analystsView())
                .contains("################", HiddenValues.MARK, "n/a")
                .doesNotContain(CARD);
        assertSearchesDoNotFind(CARD);
        assertThat(payments.logs().values()).hasSize(8).noneMatch(log -> log.contains(CARD));
        assertDatabaseLacks(CARD);
        assertThat(runtime.printed()).doesNotContain(CARD);
        // Not the whole home: a walk fails when MinIO or MongoDB deletes one of its temporary files meanwhile.
        try (Stream<Path> logs = Files.walk(runtime.home().logs());
                Stream<Path> histories = Files.walk(runtime.home().data().resolve("temporal"))) {
            List<Path> logsAndHistories =
                    Stream.concat(logs, histories).filter(Files::isRegularFile).toList();
            assertThat(logsAndHistories).anyMatch(file -> file.toString().contains("temporal.db"));
            for (Path file : logsAndHistories) {
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1).contains(CARD))
                        .as("%s", file)
                        .isFalse();
            }
        }

        var refused = new FailureApi.OfFailure(
                payments.list(payments.open.withSearch("$.at = deliver"))
                        .getFirst()
                        .id(),
                null);
        assertThat(TestOrganisation.refusal(() -> analyst.call(FailureApi.REVEAL, refused))
                        .code())
                .isEqualTo(ErrorCode.FORBIDDEN);
        FailureApi.Detail revealed = join(Role.ADMIN).call(FailureApi.REVEAL, refused);
        assertThat(revealed.log().originalInput().path("pan").asText()).isEqualTo(CARD);
        assertThat(revealed.log().error().message()).contains(CARD);
        assertThat(runtime.cli("failures", "show", refused.id()).out())
                .contains("--reveal")
                .doesNotContain(CARD);
        assertThat(runtime.cli("failures", "show", refused.id(), "--reveal").out())
                .contains(CARD);
        assertThat(runtime.cli("audit", "--json").out().lines())
                .anyMatch(entry -> entry.contains("failures.reveal") && entry.contains(refused.id()));
    }

    @Test
    void whatWasStoredBeforeTheMaskIsHiddenAlikeAndNotRewritten() throws Exception {
        define(false);
        files.load("at,pan,amount\nschema,%sx,1\nread,%1$s,1,2,3\nprepare,%1$s,2\n".formatted(OLD_CARD));
        payments.atRest(payments.start(payments.open, null, null));
        Receipt totalled =
                files.load("at,pan,amount\na,%s,100\nb,%1$s,2000\nc,%1$s,30000\nTotal,,32100\n".formatted(OLD_CARD));
        Receipt asking = files.load("at,pan,amount,born\na,%s,1,03/04/1987\n".formatted(OLD_CARD));
        assertThat(totalled.files().getFirst().leftOut().rows().getFirst().text())
                .contains("32100");
        assertThat(asking.reason()).contains("03/04/1987");
        Map<String, String> logs = payments.logs();
        assertThat(payments.list(payments.open.withSearch(OLD_CARD))).hasSize(3);

        define(true);

        assertThat(analystsView())
                .contains("##/##/####")
                .doesNotContain(OLD_CARD, "Total, 32100", "04/1987", "April 1987");
        assertSearchesDoNotFind(OLD_CARD);
        assertThat(payments.logs()).isEqualTo(logs);

        define(false);

        assertThat(analystsView()).doesNotContain(OLD_CARD, "Total, 32100", "04/1987", "April 1987");
        assertSearchesDoNotFind(OLD_CARD);
        files.load("at,pan,amount\nprepare,%s,2\n".formatted(UNMASKED_CARD));
        assertThat(payments.list(payments.open.withSearch(UNMASKED_CARD))).hasSize(1);
    }

    @Test
    void aHiddenValueThatComesBackIsKeptAndACorrectedOneIsTaken() {
        define(true);
        payments.fail(Stream.of("kept", "corrected", "damaged", "edited", "repaired")
                .map(name -> "{\"at\": \"%s\", \"pan\": \"%s\", \"amount\": \"n/a\"}".formatted(name, CARD))
                .toList());
        String csv = export(FailureApi.Format.CSV)
                .lines()
                .filter(line -> !line.contains("edited") && !line.contains("repaired"))
                .map(line -> line.contains("corrected") ? line.replace(HiddenValues.MARK, NEW_CARD) : line)
                .map(line -> line.contains("damaged") ? line.replace(HiddenValues.MARK, HiddenValues.MARK + "1") : line)
                .collect(Collectors.joining("\n"));

        assertThat(FileProject.summary(files.load(csv.replace("\"n/a\",", "5,"))))
                .isEqualTo("partial 3=2+0+1");
        Failure failure = payments.list(payments.open.withSearch("edited")).getFirst();
        ObjectNode edited = ((ObjectNode) payments.detail(failure.id()).log().originalInput()).put("amount", 5);
        payments.atRest(analyst.call(
                ReplayApi.START,
                new ReplayApi.NewReplay(
                        payments.open.withIds(List.of(failure.id())),
                        null,
                        new ReplayApi.Edit(edited, null),
                        null,
                        null)));
        payments.atRest(payments.start(
                payments.open.withSearch("repaired"), FailingProject.ZERO_FOR_NA.replace("close", "amount"), null));

        assertThat(payments.sink.received())
                .map(sent -> sent.at("/data/at").asText() + " "
                        + sent.at("/data/card").asText())
                .containsExactlyInAnyOrder(
                        "kept " + CARD, "corrected " + NEW_CARD, "edited " + CARD, "repaired " + CARD);
        assertDatabaseLacks(CARD);
        assertDatabaseLacks(NEW_CARD);
    }

    @Test
    void aRejectionDoesNotQuoteARecordThatWasReadAsTheHeader() {
        runtime.apply(payments.project, """
                pipelines:
                  - pipelineCode: prices
                    file: {headerRows: 1, acceptColumns: true}
                    schema: {fields: [{name: card, type: string, required: true, sensitive: true}]}
                    startNodeId: notify
                    nodes: {notify: {type: end, target_id: desk}}
                    targets: {desk: {connector: desk}}
                """);

        Receipt rejected = files.load("a,%s\nb,%1$s\n".formatted(CARD));

        assertThat(rejected.reason()).startsWith("The required column card is missing. Add");
        assertThat(analystsView()).doesNotContain(CARD);
        assertDatabaseLacks(CARD);
        assertThat(SensitiveRows.hideFirstRow(
                        rejected.reason().replace(" missing.", " missing; the file has a, " + CARD + "."),
                        new SensitiveFields(Set.of(List.of("card")), Set.of(), List.of())))
                .isEqualTo(rejected.reason());
    }

    /** A record fails at the stage that its field {@code at} names. The card arrives as {@code pan}. */
    private void define(boolean masked) {
        runtime.apply(payments.project, """
                connectors: {desk: {type: http, url: "%s"}}
                pipelines:
                  - pipelineCode: prices
                    prepare:
                      - {transformation_fn: rename_key, transformation_params: {key: pan, to: card}}
                      - {transformation_fn: fail, transformation_params: {message: "Blocked: {{$.card}}", when: {check: {key: at, operator: et, value: prepare}}}}
                    schema: {fields: [{name: at, type: string}, {name: card, type: string, pattern: "[0-9]{16}"}, {name: amount, type: int}, {name: born, type: date, sensitive: %s}]}
                    startNodeId: route
                    nodes:
                      route:
                        type: condition-branching
                        filters:
                          compared: {filter: {check: {key: at, operator: et, value: branch}}, next: [compare]}
                          parsed: {filter: {check: {key: at, operator: et, value: transform}}, next: [copy]}
                          others: {otherwise: true, next: [mask]}
                      compare: {type: condition-branching, filters: {large: {filter: {check: {key: card, operator: gt, value: "$.list"}}, next: [mask]}}}
                      copy: {type: transformation, transformation_fn: compute, transformation_params: {key: copy, expression: "'x' + record.card"}, next: [parse]}
                      parse: {type: transformation, transformation_fn: parse_json, transformation_params: {key: copy}, next: [mask]}
                      mask: {type: transformation, transformation_fn: %s, next: [notify]}
                      notify: {type: end, target_id: desk}
                    targets: {desk: {connector: desk}}
                """.formatted(
                        payments.sink.url(),
                        masked,
                        masked ? "mask, transformation_params: {key: card, keepLast: 4, to: shown}" : "trim"));
    }

    private AdminApi join(Role role) {
        String name = TestOrganisation.newName();
        runtime.api()
                .call(
                        UserApi.CREATE,
                        new UserApi.NewUser(payments.project.organisation(), name, role, TestOrganisation.PASSWORD));
        return organisation.signIn(name, TestOrganisation.PASSWORD).api();
    }

    private void assertSearchesDoNotFind(String card) {
        for (String search : List.of(card, card.substring(2, 13), "$.pan = " + card, "$.card = " + card + "x")) {
            assertThat(analyst.call(
                                    FailureApi.COUNT,
                                    new FailureApi.CountRequest(payments.all.withSearch(search), null))
                            .count())
                    .as(search)
                    .isZero();
        }
    }

    /** The answers of every route that tells an analyst about this pipeline's records. */
    private String analystsView() {
        var page = new FailureApi.PageRequest(payments.all, null, null);
        List<Object> answers = new ArrayList<>(List.of(
                analyst.call(FailureApi.TREE),
                analyst.call(FailureApi.CAUSES, payments.all),
                analyst.call(FailureApi.CAUSES, payments.all.withSearch("a")),
                analyst.call(FailureApi.PAGE, page),
                export(FailureApi.Format.CSV),
                export(FailureApi.Format.JSONL),
                analyst.call(ReplayApi.PREVIEW, new ReplayApi.PreviewRequest(payments.open, null, null, null)),
                analyst.call(
                        ReplayApi.PREVIEW,
                        new ReplayApi.PreviewRequest(payments.open, FailingProject.json("""
                        [{"transformation_fn": "rename_key", "transformation_params": {"key": "pan", "to": "note"}}]"""), null, null)),
                analyst.call(AnswerApi.HISTORY, new CatalogApi.OfPipeline(payments.pipeline)),
                analyst.call(ResultApi.LATEST, new ResultApi.Latest(payments.pipeline, null)),
                analyst.call(AlertApi.LIST),
                analyst.call(OverviewApi.FIGURES, new OverviewApi.Query(null))));
        for (FailureApi.FailedMessage message :
                analyst.call(FailureApi.MESSAGES, page).messages()) {
            answers.add(message);
            answers.add(analyst.call(OverviewApi.MESSAGE, new OverviewApi.OfMessage(message.messageId())));
            message.logs()
                    .forEach(log -> answers.add(analyst.call(
                            FailureApi.DETAIL,
                            new FailureApi.OfFailure(message.failure().id(), log.objectKey()))));
        }
        for (ReplayApi.Job job : analyst.call(ReplayApi.JOBS, new ReplayApi.JobsRequest(payments.pipeline, null, null))
                .jobs()) {
            answers.add(job);
            answers.add(analyst.call(ReplayApi.RECORDS, new ReplayApi.RecordsRequest(job.id(), null, null, null)));
        }
        for (Receipt run :
                analyst.call(RunApi.LIST, RunApi.Query.of(payments.pipeline)).runs()) {
            answers.add(run);
            answers.add(analyst.call(RunApi.FILES, new RunApi.LinesFrom(run.runId(), null)));
            if (run.question() != null) {
                answers.add(analyst.call(RunApi.QUESTION, new RunApi.OfRun(run.runId())));
            }
        }
        return Json.text(answers);
    }

    private String export(FailureApi.Format format) {
        return Uncheck.get(() -> {
            try (InputStream body =
                    analyst.download(FailureApi.EXPORT, new FailureApi.Export(payments.all, format, null))) {
                return new String(body.readAllBytes(), StandardCharsets.UTF_8);
            }
        });
    }

    /** An event stays in the inbox until just after its failure is open. */
    private void assertDatabaseLacks(String card) {
        await().atMost(FailingProject.SOON)
                .untilAsserted(() -> assertThat(database().lines().filter(document -> document.contains(card)))
                        .isEmpty());
    }

    /** All of Sluice's own database. Binary values are read as text too. */
    private String database() {
        MongoDatabase database = runtime.mongo().getDatabase("sluice");
        var text = new StringBuilder();
        for (String name : database.listCollectionNames()) {
            database.getCollection(name, RawBsonDocument.class)
                    .find()
                    .forEach(document -> text.append(StandardCharsets.ISO_8859_1.decode(
                                    document.getByteBuffer().asNIO()))
                            .append("\n"));
        }
        return text.toString();
    }
}
