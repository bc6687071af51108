package dev.sluice.runtime.source.files.undo;

import static dev.sluice.runtime.testkit.FileProject.LENIENT;
import static dev.sluice.runtime.testkit.FileProject.TYPED;
import static dev.sluice.runtime.testkit.FileProject.csv;
import static dev.sluice.runtime.testkit.FileProject.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Phase;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.TargetCounts;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestOrganisation;
import dev.sluice.runtime.testkit.TestPostgres;
import io.minio.GetObjectArgs;
import io.minio.ListObjectsArgs;
import io.minio.MinioClient;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;
import org.bson.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RepeatTest {
    private static final String TABLE = "{connector: pg, table: plain}";
    private static final String KEYED = "{connector: pg, table: keyed, keyFields: [n]}";
    private static final Map<String, String> ALL = Map.of(
            "table", TABLE,
            "keyedTable", KEYED,
            "documents", "{connector: local-mongodb, collection: plain}",
            "keyedDocuments", "{connector: local-mongodb, collection: keyed, keyFields: [n]}",
            "objects", "{connector: local-objects, prefix: lake}");
    private static final String DATED = "schema: {fields: [{name: n, type: int}, {name: close, type: date}]}";
    private static final String ZERO = """
            {"transformation_fn": "replace_value", "transformation_params": {"key": "$.close", "from": "n/a", "to": "0.5"}}""";

    private UndoProject project;
    private FileProject files;

    @BeforeEach
    void createProject() throws SQLException {
        project = new UndoProject(SharedRuntime.get());
        files = project.files;
    }

    @Test
    void aCorrectedDateOrderReachesEveryTarget() throws Exception {
        project.define(DATED, ALL);
        Receipt run =
                project.restart("resume", files.load("n,close\n1,03/04/2026\n2,05/06/2026\n"), "--date-order", "mdy");
        assertEverywhere("1=2026-03-04", "2=2026-05-06");

        project.define(DATED + ", file: {dateOrder: dmy}", ALL);
        assertThat(summary(again(run))).isEqualTo("succeeded 2=2+0+0");
        assertEverywhere("1=2026-04-03", "2=2026-06-05");

        Receipt byOption = project.restart("again", run, "--date-order", "mdy");
        assertEverywhere("1=2026-03-04", "2=2026-05-06");
        assertThat(byOption.targets().values()).hasSize(5).containsOnly(new TargetCounts(2, 0, 0, Map.of()));

        project.undone(run);
        assertEverywhere();
        assertThat(summary(again(run))).isEqualTo("succeeded 2=2+0+0");
        assertEverywhere("1=2026-03-04", "2=2026-05-06");
    }

    @Test
    void deletedRowsComeBackAndFilteredOnesGoWhileCorrectionsAndFailuresFollow() throws Exception {
        project.define(TYPED, ALL);
        Receipt run = files.load("n,close\n1,1.5\n2,n/a\n3,3.5\n4,bad\n");
        project.repair(ZERO);
        project.sql("TRUNCATE $.plain; DELETE FROM $.keyed WHERE n < 3");
        collection("plain").deleteMany(Filters.eq("n", 1));
        collection("keyed").drop();

        Receipt repeated = again(run);
        assertThat(summary(repeated)).isEqualTo("partial 4=3+0+1");
        assertThat(repeated.open()).isEqualTo(1);
        assertThat(repeated.targets().values()).containsOnly(new TargetCounts(3, 0, 0, Map.of()));
        assertEverywhere("1=1.5", "2=0.5", "3=3.5");

        project.define(TYPED.replace("\"decimal\"", "\"decimal\", \"max\": 3"), ALL);
        assertThat(again(run).open()).isEqualTo(2);
        assertEverywhere("1=1.5", "2=0.5");

        project.define(TYPED, "{check: {key: $.n, operator: gt, value: 1}}", ALL);
        assertThat(summary(again(run))).isEqualTo("partial 4=2+1+1");
        assertEverywhere("2=0.5", "3=3.5");
        assertThat(files.failures("open")).singleElement().asString().contains("bad");
    }

    @Test
    void targetsThatWereRenamedAddedRemovedOrMovedEndAsTheCurrentVersionHasThem() throws Exception {
        project.define(
                TYPED, Map.of("a", TABLE, "b", KEYED, "c", UndoProject.MONGO, "d", "{connector: pg, table: old}"));
        Receipt run = files.load(csv(1, 2));
        project.sql(
                "CREATE TABLE $.child (n int REFERENCES $.keyed (n) ON DELETE CASCADE); INSERT INTO $.child VALUES (1)");

        project.define(
                TYPED,
                Map.of(
                        "a2",
                        TABLE,
                        "b2",
                        KEYED,
                        "d",
                        "{connector: pg, table: moved}",
                        "e",
                        "{connector: pg, table: added}"));

        assertThat(summary(again(run))).isEqualTo("succeeded 2=2+0+0");
        for (String table : List.of("plain", "keyed", "moved", "added")) {
            assertThat(rows(table)).as(table).containsExactly("1=1.5", "2=2.5");
        }
        assertThat(rows("old")).isEmpty();
        assertThat(files.numbers()).isEmpty();
        assertThat(project.sql("SELECT n FROM $.child")).containsExactly("1");
    }

    @Test
    void otherRowsTakeThePlaceOfThoseThatWereReadBefore() throws Exception {
        project.define(TYPED, ALL);
        Receipt run = files.load("n,close\n1,1.5\n2,n/a\nclose,n\n7.5,7\n");
        assertThat(run.open()).isPositive();

        assertThat(summary(project.restart("again", run, "--header-row", "4"))).isEqualTo("succeeded 1=1+0+0");

        assertEverywhere("7=7.5");
        assertThat(files.failures("open")).isEmpty();
    }

    @Test
    void waitingForAPartialRunFailsOnlyWhileAFailureIsOpen() {
        project.define(TYPED, Map.of("out", TABLE));
        Receipt run = files.load(csv(1, 2, n -> n == 2));
        Cli open = project.runtime.cli("runs", "again", run.runId(), "--wait");
        assertThat(open.exitCode()).as("%s", open).isEqualTo(3);
        project.failures("archive", "--run", run.runId(), "--note", "Not needed.");

        Cli waited = project.runtime.cli("runs", "again", run.runId(), "--wait");

        assertThat(waited.out()).contains("partial", "Nothing is left to do");
        assertThat(waited.exitCode()).isZero();
    }

    @Test
    void aSavedRepairIsNotAppliedTwice() throws Exception {
        project.define(TYPED.replace("\"decimal\"", "\"decimal\", \"max\": 100"), Map.of("out", TABLE));
        Receipt run = files.load("n,close\n1,250\n");
        String repair = project.repair("""
                {"transformation_fn": "scale", "transformation_params": {"key": "$.close", "dividedBy": 100}}""");
        project.failures("save-repair", repair);

        again(run);

        assertThat(rows("plain")).containsExactly("1=2.5");
    }

    @Test
    void aRepeatThatIsHeldAndCancelledInItsCheckChangesNothing() throws Exception {
        project.define(TYPED, ALL);
        Receipt run = files.load(csv(1, 3, n -> n == 3));
        project.define(TYPED.replace("\"decimal\"", "\"decimal\", \"max\": 1"), ALL);

        Receipt held = again(run);
        assertThat(summary(held)).isEqualTo("held 3=2+0+1");
        assertThat(held.phase()).isEqualTo(Phase.CHECK);
        assertThat(held.reason())
                .contains("3 of the 3 records checked would fail, as on line 2", "Nothing has been changed");
        Cli cancel = project.runtime.cli("runs", "cancel", run.runId());
        assertThat(cancel.exitCode()).as("%s", cancel).isZero();

        assertThat(project.receipt(run))
                .usingRecursiveComparison()
                .ignoringFields("notes")
                .isEqualTo(run);
        assertEverywhere("1=1.5", "2=2.5");

        again(run);
        assertThat(summary(project.restart("resume", run))).isEqualTo("partial 3=0+0+3");
        assertEverywhere();
    }

    @Test
    void aReplacementUpdatesRowsKeepsCorrectionsAndTakesItsRunsPlaceInTheOrder() throws Exception {
        project.define(TYPED, ALL);
        Receipt wrong = files.load("n,close\n1,1.5\n2,n/a\n3,n/a\n4,n/a\n5,5.5\n6,bad\n");
        project.repair(ZERO);

        Receipt right = project.replace(wrong, "close,n\n1.25,1\nn/a,2\n0.5,3\n7.5,7\n");

        assertThat(summary(right)).isEqualTo("succeeded 4=4+0+0");
        assertThat(right.replaces()).isEqualTo(wrong.runId());
        assertThat(right.notes())
                .singleElement()
                .asString()
                .contains("corrected were kept")
                .endsWith(": 1.");
        assertEverywhere("1=1.25", "2=0.5", "3=0.5", "4=0.5", "7=7.5");
        assertThat(project.receipt(wrong))
                .returns(Status.UNDONE, Receipt::status)
                .returns(right.runId(), Receipt::replacedBy)
                .returns(0L, Receipt::open);
        assertThat(project.undo(wrong).err()).contains("has taken the place");
        assertThat(project.runtime
                        .cli(project.replacing(wrong, csv(1, 1)).toArray(String[]::new))
                        .err())
                .contains("has taken its place");

        again(right);
        assertEverywhere("1=1.25", "2=0.5", "3=0.5", "4=0.5", "7=7.5");

        Receipt later = files.load("n,close\n1,9.5\n");
        Receipt third = project.replace(right, "n,close\n1,1.75\n");
        assertThat(third.targets().get("keyedTable").skippedBecause())
                .containsOnlyKeys(TargetCounts.SkipReason.NEWER_ROW);
        assertThat(rows("keyed")).containsExactly("1=9.5", "2=0.5", "3=0.5", "4=0.5");
        project.undone(later);
        assertEverywhere("1=1.75", "2=0.5", "3=0.5", "4=0.5");
        project.undone(third);
        assertEverywhere();
    }

    @Test
    void aReplacementThatCannotBeLoadedRemovesNothingAndOnlyOneOfTwoGoesOn() throws Exception {
        project.define(TYPED, ALL);
        Receipt run = files.load(csv(1, 3, n -> n == 3));

        Path cut = project.runtime.home().root().resolve(files.code() + ".json");
        Files.writeString(cut, "[{\"n\": 8, \"close\": 8.5}, {\"n\": 9, \"clo");
        Receipt damaged = project.receiptOf(
                List.of("ingest", cut.toString(), "--pipeline", files.pipeline().toString(), "--replaces", run.runId()),
                "--wait",
                "--json");
        Receipt empty = project.replace(run, "n,close\n");
        Receipt renamed = project.replace(run, "n,price\n8,8.5\n");
        Receipt failing = project.replace(run, "n,close\n8,x\n");

        assertThat(summary(damaged)).isEqualTo("rejected 0=0+0+0");
        assertThat(damaged.reason()).contains("stays as it is");
        assertThat(List.of(empty, renamed, failing))
                .extracting(Receipt::hold)
                .containsExactly(Hold.FAILURES, Hold.COLUMNS, Hold.FAILURES);
        assertThat(project.receipt(run)).isEqualTo(run);
        assertThat(files.failures("open")).hasSize(1);
        assertEverywhere("1=1.5", "2=2.5");

        assertThat(summary(project.restart("resume", renamed, "--map", "price=close")))
                .isEqualTo("succeeded 1=1+0+0");
        assertThat(project.restart("resume", empty).reason()).contains("has taken its place");
        assertEverywhere("8=8.5");
    }

    @Test
    void aRepeatThatIsHeldWhileItLoadsCanBeResumedOrUndone() throws Exception {
        try (var sink = new HttpSink()) {
            project.connector("sink", "{type: http, url: '" + sink.url() + "'}");
            project.define(TYPED, Map.of("keyed", KEYED, "table", TABLE, "hook", "{connector: sink}"));
            Receipt run = files.load(csv(1, 3));
            sink.answer(503);

            Receipt held = project.replace(run, csv(3, 4));
            assertThat(held).returns(Hold.OUTAGE, Receipt::hold).returns(Phase.LOAD, Receipt::phase);
            project.undone(held);
            assertThat(rows("keyed")).isEmpty();
            assertThat(rows("plain")).isEmpty();

            assertThat(again(held).hold()).isEqualTo(Hold.OUTAGE);
            sink.answer(200);
            assertThat(summary(project.restart("resume", held))).isEqualTo("succeeded 2=2+0+0");
            assertThat(rows("keyed")).isEqualTo(rows("plain")).containsExactly("3=3.5", "4=4.5");
        }
    }

    @Test
    void anEndpointGetsOnlyWhatItHasNotHadUnlessThatIsAskedFor() throws Exception {
        try (var sink = new HttpSink()) {
            project.connector("sink", "{type: http, url: '" + sink.url() + "'}");
            project.define(TYPED, "{check: {key: $.n, operator: gt, value: 1}}", Map.of("hook", "{connector: sink}"));
            Receipt run = files.load(csv(1, 4, n -> n == 4));

            project.define(LENIENT, Map.of("renamed", "{connector: sink}"));
            assertThat(again(run).targets().get("renamed"))
                    .isEqualTo(new TargetCounts(2, 0, 2, Map.of(TargetCounts.SkipReason.SENT_BEFORE, 2L)));
            assertThat(numbers(sink)).containsExactly(2, 3, 1, 4);

            project.restart("again", run, "--resend");
            assertThat(numbers(sink)).containsExactly(2, 3, 1, 4, 1, 2, 3, 4);

            Receipt replacement = project.replace(run, csv(3, 5));
            again(replacement);
            assertThat(numbers(sink).stream().skip(8)).containsExactly(4, 5);
        }
    }

    @Test
    void aRepeatAndACorrectedExportWaitForAReplayThatHasTheirRows() throws Exception {
        project.define(TYPED, Map.of("out", TABLE));
        Receipt run = files.load(csv(1, 60, n -> n > 10));
        String corrected = project.failures("export", "--format", "csv").out();
        project.sql("CREATE TABLE $.late (n int, close text)");
        project.define(LENIENT, Map.of("out", "{connector: pg, table: late}"));
        String key = files.key("corrected", "csv");

        try (Connection lock = project.locking("LOCK $.late IN SHARE MODE")) {
            project.failures("replay", "--run", run.runId());
            project.awaitBlockedBy(lock);
            files.put(key, corrected);
            files.when(key, export -> export.status() == Status.RUNNING);
        }
        assertThat(summary(files.settled(key))).isEqualTo("succeeded 50=50+0+0");
        assertThat(summary(again(files.settled(key)))).isEqualTo("succeeded 50=50+0+0");
        assertThat(project.sql("SELECT count(*) FROM $.late")).containsExactly("50");

        project.define(TYPED, Map.of("out", TABLE));
        assertThat(again(run).open()).isEqualTo(50);
        project.define(LENIENT, Map.of("out", "{connector: pg, table: late}"));
        // A lock on the table would also hold up the repeat's check.
        project.sql("ALTER TABLE $.late ADD UNIQUE (n)");
        try (Connection lock = project.locking("INSERT INTO $.late SELECT generate_series(11, 60)")) {
            project.failures("replay", "--run", run.runId());
            project.awaitBlockedBy(lock);
            project.runtime.cli("runs", "again", run.runId());
            project.when(run, now -> now.phase() == Phase.CLEAR);
        }

        assertThat(summary(project.when(run, now -> now.status().hasEnded()))).isEqualTo("succeeded 60=60+0+0");
        assertThat(project.sql("SELECT count(*) || ' ' || count(DISTINCT n) FROM $.late"))
                .containsExactly("60 60");
        assertThat(project.receipt(run).targets().get("out").inserted()).isEqualTo(60);
        assertThat(files.failures("open")).isEmpty();
    }

    @Test
    void aRunOfAnEarlierReleaseDoublesNothingAndSaysWhy() throws Exception {
        try (var sink = new HttpSink()) {
            project.connector("sink", "{type: http, url: '" + sink.url() + "'}");
            var targets = Map.of("table", TABLE, "hook", "{connector: sink}");
            project.define(TYPED, "{check: {key: $.n, operator: gt, value: 1}}", targets);
            Receipt run = files.load(csv(1, 3));
            MongoDatabase own = project.runtime.mongo().getDatabase("sluice");
            own.getCollection("runs")
                    .updateOne(
                            Filters.eq(run.runId()),
                            Updates.combine(
                                    Updates.set("loads.gap", "EARLIER_RELEASE"), Updates.set("loads.live", List.of())));
            own.getCollection("sent_records").deleteMany(Filters.eq("runId", run.runId()));

            project.define(TYPED, targets);
            assertThat(project.runtime
                            .cli("runs", "again", run.runId(), "--header-row", "2")
                            .err())
                    .contains("an earlier release", "other rows");
            assertThat(project.runtime
                            .cli(project.replacing(run, csv(1, 1)).toArray(String[]::new))
                            .err())
                    .contains("an earlier release", "twice");
            Receipt repeated = again(run);

            assertThat(repeated.notes()).singleElement().asString().contains("an earlier release");
            assertThat(repeated.targets().values())
                    .extracting(TargetCounts::inserted, TargetCounts::skipped)
                    .containsOnly(tuple(1L, 2L));
            assertThat(rows("plain")).containsExactly("1=1.5", "2=2.5", "3=3.5");
            assertThat(numbers(sink)).containsExactly(2, 3, 1);
        }
    }

    @Test
    void aRunWhoseTargetHasNoNotesOfItIsNotReplacedAndNotReadAsOtherRows() throws Exception {
        defineForUser("""
                CREATE TABLE $.plain (n int, close numeric);
                CREATE TABLE $.sluice_deliveries (target text COLLATE "C", key text COLLATE "C", arrived text COLLATE "C", PRIMARY KEY (target, key));
                GRANT ALL ON $.plain, $.sluice_deliveries TO $user""");
        Receipt run = files.load(csv(1, 2));

        Receipt refused = project.replace(run, csv(1, 3));
        assertThat(refused.status()).isEqualTo(Status.REJECTED);
        assertThat(refused.reason()).contains("has no notes", "twice");
        assertThat(project.restart("again", run, "--keep-all-rows").reason()).contains("has no notes", "other rows");
        project.runtime.cli("runs", "cancel", run.runId());

        assertThat(again(run).undoable()).isFalse();
        assertThat(project.runtime
                        .cli(project.replacing(run, csv(1, 3)).toArray(String[]::new))
                        .err())
                .contains("not allowed to keep notes");
        assertThat(project.undone(run)).isEqualTo("partial removed=0 restored=0 kept=0 notUndone=2");
        assertThat(rows("plain")).hasSize(2);
    }

    @Test
    void aRunWhoseRowsMayNotBeDeletedStaysAsItIsUntilTheyMay() throws Exception {
        project.sql("CREATE TABLE $.plain (n int, close numeric)");
        defineForUser("GRANT CREATE ON SCHEMA $user TO $user; GRANT SELECT, INSERT ON $.plain TO $user");
        Receipt run = files.load(csv(1, 2));

        Receipt held = project.replace(run, csv(3, 3));
        assertThat(held.reason()).contains("permission");
        assertThat(project.receipt(run).status()).isEqualTo(Status.SUCCEEDED);

        project.sql("GRANT DELETE ON $.plain TO " + project.schema);
        project.restart("resume", held);
        assertThat(rows("plain")).containsExactly("3=3.5");
    }

    @Test
    void oneVersionOfAFileIsLoadedAtATimeAndRowsThatARepeatKeptAreStillToldOf() throws Exception {
        project.define(TYPED, Map.of("table", TABLE));
        Receipt first = files.load(csv(1, 3));
        project.sql("UPDATE $.plain SET close = 9 WHERE n = 1");
        again(first);
        Receipt second = project.replace(first, csv(2, 4));
        assertThat(second.notes()).singleElement().asString().contains("stay in plain");

        assertThat(project.runtime.cli("runs", "again", first.runId()).err()).contains(second.runId(), "double");
        assertThat(project.undone(second)).isEqualTo("partial removed=3 restored=0 kept=1 notUndone=0");
        again(first);
        assertThat(project.runtime.cli("runs", "again", second.runId()).err()).contains(first.runId(), "double");
        assertThat(rows("plain")).containsExactly("1=9", "2=2.5", "3=3.5");

        project.sql("DROP TABLE $.sluice_undo");
        assertThat(project.replace(first, csv(2, 5)).reason()).contains("has no notes");
        assertThat(rows("plain")).hasSize(3);
    }

    @Test
    void rowsThatHadToStayAreNotDoubledAndGoOnceNothingKeepsThem() throws Exception {
        project.sql(
                "CREATE TABLE $.plain (id serial PRIMARY KEY, n int, close numeric); CREATE TABLE $.child (id int REFERENCES $.plain)");
        project.define(
                TYPED, Map.of("table", TABLE, "documents", UndoProject.MONGO, "bare", "{connector: pg, table: bare}"));
        Receipt first = files.load(csv(1, 4));
        project.sql(
                "UPDATE $.plain SET close = 9 WHERE n = 2; UPDATE $.bare SET close = 9 WHERE n = 2; INSERT INTO $.child SELECT id FROM $.plain WHERE n = 3");
        files.rows().updateOne(Filters.eq("n", 2), Updates.set("close", 9));
        assertThat(again(first).notes()).hasSize(3).allMatch(note -> note.contains("stay in"));

        Receipt second = project.replace(first, csv(1, 5));
        assertThat(second.targets().get("table").skippedBecause())
                .isEqualTo(
                        Map.of(TargetCounts.SkipReason.CHANGED_SINCE, 1L, TargetCounts.SkipReason.ALREADY_THERE, 1L));
        for (Receipt run : List.of(second, again(second))) {
            assertThat(summary(run)).isEqualTo("succeeded 5=5+0+0");
        }
        assertThat(rows("plain")).isEqualTo(rows("bare")).containsExactly("1=1.5", "2=9", "3=3.5", "4=4.5", "5=5.5");
        assertThat(files.numbers()).containsExactlyInAnyOrder(1, 2, 3, 4, 5);

        // The row that is referred to cannot get its new value, and no row is sure to be the changed one.
        Receipt third = project.replace(second, "n,close\n2,2.25\n2,2.75\n3,3.25\n");
        assertThat(third.status()).isEqualTo(Status.PARTIAL);
        assertThat(third.reason())
                .contains("stay in plain, and that may be there twice now or have other values than the file: 2.");

        project.sql("DELETE FROM $.child; DELETE FROM $.plain WHERE close = 9; DELETE FROM $.bare WHERE close = 9");
        files.rows().deleteOne(Filters.eq("close", 9));
        assertThat(again(third)).returns(Status.SUCCEEDED, Receipt::status).returns(List.of(), Receipt::notes);
        assertThat(rows("plain")).containsExactlyInAnyOrder("2=2.25", "2=2.75", "3=3.25");

        project.sql("UPDATE $.bare SET close = 8 WHERE n = 3");
        assertThat(project.undone(third)).isEqualTo("partial removed=8 restored=0 kept=1 notUndone=0");
        again(third);
        Receipt fourth = project.replace(third, csv(3, 4));
        assertThat(rows("bare")).containsExactly("3=8", "4=4.5");
        project.sql("UPDATE $.bare SET close = 3.25 WHERE n = 3");
        assertThat(project.undone(fourth)).isEqualTo("succeeded removed=6 restored=0 kept=0 notUndone=0");
        assertThat(rows("bare")).isEmpty();
    }

    @Test
    void aKeptRowThatIsDeletedComesBackWithTheNextRepeat() throws Exception {
        project.define(TYPED, Map.of("table", TABLE));
        Receipt run = files.load(csv(1, 3));
        project.sql("UPDATE $.plain SET close = 9 WHERE n > 1");
        again(run);
        project.sql("DELETE FROM $.plain WHERE n = 3");

        assertThat(again(run).notes()).singleElement().asString().endsWith(": 1.");
        assertThat(rows("plain")).containsExactly("1=1.5", "2=9", "3=3.5");
    }

    @Test
    void aFileThatCorrectsRecordsInAnotherWayHasEachOnceOrAsks() throws Exception {
        project.define(TYPED, Map.of("table", TABLE));
        Receipt dirty = files.load("n,close,city\n1,n/a,Rome\n2,n/a,Osxo\n3,n/a,Bern\n4,3.5,Bern\n");
        project.repair(ZERO);
        String clean = "n,close,city\n1,1.5,Rome\n2,n/a,Oslo\n5,3.25,Bern\n4,3.5,Bern\n";

        Receipt held = project.replace(dirty, clean);
        assertThat(held.hold()).isEqualTo(Hold.CORRECTIONS);
        assertThat(held.reason()).containsPattern("twice: 1. They are .* line 4 \\(like .* line 4\\). Nothing");
        assertThat(project.runtime.cli("runs", "show", held.runId()).out())
                .contains("--corrections drop", "--corrections keep");
        assertThat(project.restart("resume", held).hold()).isEqualTo(Hold.CORRECTIONS);
        assertThat(rows("plain")).containsExactlyInAnyOrder("1=0.5", "2=0.5", "3=0.5", "4=3.5");

        assertThat(summary(project.restart("resume", held, "--corrections", "keep")))
                .isEqualTo("succeeded 4=4+0+0");
        assertThat(rows("plain")).containsExactlyInAnyOrder("1=1.5", "2=0.5", "3=0.5", "5=3.25", "4=3.5");

        Receipt last = project.restart("resume", project.replace(held, clean), "--corrections", "drop");
        assertThat(summary(again(last))).isEqualTo("succeeded 4=4+0+0");
        assertThat(project.sql("SELECT n || '=' || close || city FROM $.plain"))
                .containsExactlyInAnyOrder("1=1.5Rome", "2=0.5Oslo", "5=3.25Bern", "4=3.5Bern");
    }

    @Test
    void aRepeatTellsOfTheRowsThatItsConnectorNoLongerLeadsToAndSoDoesItsUndo() throws Exception {
        project.define(TYPED, Map.of("table", TABLE, "keyed", KEYED));
        Receipt run = files.load(csv(1, 3));
        project.pointAt(TestPostgres.get().port(), TestPostgres.get().newSchema());
        project.define(TYPED, Map.of("table", TABLE, "keyed", KEYED));

        again(run);

        assertThat(again(run).notes())
                .hasSize(2)
                .allMatch(note -> note.matches(".*connector pg .*points elsewhere.*: 3\\..*"));
        assertThat(project.undone(run)).isEqualTo("partial removed=6 restored=0 kept=0 notUndone=0");
        assertThat(project.undo(run).out()).contains("points elsewhere");
        assertThat(rows("plain")).hasSize(3);
    }

    @Test
    void aRepeatThatWouldMakeTooManyPartitionsIsHeldInItsCheck() throws Exception {
        project.define(TYPED, Map.of("objects", "{connector: local-objects, prefix: lake}"));
        Receipt run = files.load(csv(1, 3));
        project.define(
                TYPED, Map.of("objects", "{connector: local-objects, prefix: lake, partitionBy: n, maxPartitions: 2}"));

        assertThat(again(run)).returns(Hold.PARTITIONS, Receipt::hold).returns(Phase.CHECK, Receipt::phase);
        assertThat(summary(project.restart("resume", run))).isEqualTo("succeeded 3=3+0+0");
        assertThat(objectRows()).hasSize(3);
    }

    @Test
    void anUploaderReplacesOnlyTheirOwnRuns() {
        try (var team = new TestOrganisation()) {
            team.fileProject().define(TYPED);
            AdminApi uploader = team.join(Role.UPLOADER).api();
            Receipt own = team.load(uploader, csv(1, 1));
            Receipt other = team.load(team.join(Role.UPLOADER).api(), csv(2, 2));
            BiFunction<Receipt, String, UploadApi.Upload> start = (run, code) -> uploader.call(
                    UploadApi.START,
                    new UploadApi.NewUpload(
                            UUID.randomUUID().toString(),
                            own.pipeline().project(),
                            code + ".new.pipeline.csv",
                            9,
                            null,
                            null,
                            null,
                            null,
                            run.runId()));

            assertThat(start.apply(own, own.pipeline().code()).missingParts()).containsExactly(1);
            assertThatThrownBy(() -> start.apply(other, own.pipeline().code())).hasMessageContaining("There is no run");
            assertThatThrownBy(() -> start.apply(own, "another")).hasMessageContaining("belongs to");
        }
    }

    /** Has the pipeline write to the table {@code plain} as a user that has only what the statements grant. */
    private void defineForUser(String grants) throws SQLException {
        project.sql(("CREATE USER $user PASSWORD 'loader-password'; GRANT USAGE ON SCHEMA $user TO $user; " + grants)
                .replace("$user", project.schema));
        project.connector(
                "limited",
                "{type: postgres, url: 'postgresql://127.0.0.1:%d/postgres', user: %s, password: loader-password}"
                        .formatted(TestPostgres.get().port(), project.schema));
        project.define(TYPED, Map.of("table", "{connector: limited, table: plain}"));
    }

    private Receipt again(Receipt run) {
        return project.restart("again", run);
    }

    private static List<Integer> numbers(HttpSink sink) {
        return sink.received().stream()
                .map(envelope -> envelope.at("/data/n").asInt())
                .toList();
    }

    /** Each target of {@link #ALL} has exactly these rows. */
    private void assertEverywhere(String... rows) throws Exception {
        for (String name : List.of("plain", "keyed")) {
            assertThat(rows(name)).as("table %s", name).containsExactly(rows);
            assertThat(collection(name)
                            .find()
                            .map(row -> row.get("n") + "="
                                    + (row.get("close") instanceof Date day
                                            ? LocalDate.ofInstant(day.toInstant(), ZoneOffset.UTC)
                                            : row.get("close"))))
                    .as("collection %s", name)
                    .containsExactlyInAnyOrder(rows);
        }
        assertThat(objectRows()).as("objects").containsExactlyInAnyOrder(rows);
    }

    private List<String> rows(String table) throws SQLException {
        return project.sql("SELECT n || '=' || close FROM $." + table + " ORDER BY n");
    }

    private MongoCollection<Document> collection(String name) {
        return project.runtime.data(files.pipeline().project()).getCollection(name);
    }

    private List<String> objectRows() throws Exception {
        MinioClient minio = project.runtime.minio();
        String bucket = project.runtime.credentials().s3().dataBucket();
        List<String> rows = new ArrayList<>();
        for (var item : minio.listObjects(ListObjectsArgs.builder()
                .bucket(bucket)
                .prefix(files.folder())
                .recursive(true)
                .build())) {
            try (InputStream in = minio.getObject(GetObjectArgs.builder()
                    .bucket(bucket)
                    .object(item.get().objectName())
                    .build())) {
                new String(in.readAllBytes(), StandardCharsets.UTF_8)
                        .lines()
                        .map(line -> Json.read(line, JsonNode.class))
                        .forEach(row -> rows.add(
                                row.path("n").asText() + "=" + row.path("close").asText()));
            }
        }
        return rows;
    }
}
