package dev.sluice.runtime.source.files.undo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.TargetCounts;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.source.files.undo.LoadModel.Export;
import dev.sluice.runtime.source.files.undo.LoadModel.Row;
import dev.sluice.runtime.source.files.undo.LoadModel.Run;
import dev.sluice.runtime.source.files.undo.LoadModel.State;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Takes random steps in Sluice and in a {@link LoadModel}, and compares four targets and every receipt after each. */
class UndoModelTest {
    private static final int STEPS = 40;
    private static final int KEYS = 7;
    private static final Map<String, String> TARGETS = Map.of(
            "table", "{connector: pg, table: appended}",
            "keyedTable", "{connector: pg, table: keyed, keyFields: [k]}",
            "documents", "{connector: local-mongodb, collection: appended}",
            "keyedDocuments", "{connector: local-mongodb, collection: keyed, keyFields: [k]}");

    private final UndoProject project = new UndoProject(SharedRuntime.get());
    private final LoadModel model = new LoadModel();
    private final Map<Run, Receipt> runs = new LinkedHashMap<>();
    private final Map<Export, Receipt> exports = new LinkedHashMap<>();
    private final List<String> steps = new ArrayList<>();
    private Random random;
    private EventClient events;

    @TempDir
    Path folder;

    UndoModelTest() throws SQLException {}

    /** For a longer search, set {@code SLUICE_TEST_SEEDS} to the first seed and the last, such as {@code 1-50}. */
    static LongStream seeds() {
        String[] range =
                System.getenv().getOrDefault("SLUICE_TEST_SEEDS", "1-2").split("-", 2);
        return LongStream.rangeClosed(Long.parseLong(range[0]), Long.parseLong(range[1]));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void targetsAndReceiptsAreThoseOfTheModel(long seed) throws Exception {
        random = new Random(seed);
        project.sql("""
                CREATE TABLE $.appended (k int, v text, ok int, version int);
                CREATE TABLE $.keyed (k int PRIMARY KEY, v text, ok int, version int)""");
        newVersion();
        try (var client = new EventClient(
                project.runtime,
                project.runtime.createKey(project.files.pipeline().project()))) {
            events = client;
            while (steps.size() < STEPS) {
                if (step()) {
                    compare();
                }
            }
            for (Run run : runs.keySet().stream().filter(run -> !run.replaced).toList()) {
                undo(run);
            }
            compare();
        } catch (AssertionError e) {
            throw new AssertionError(
                    "With the seed " + seed + ", after:\n" + String.join("\n", steps) + "\n" + e.getMessage(), e);
        }
    }

    /** False if the chosen step has nothing to work on. */
    private boolean step() throws Exception {
        int before = steps.size();
        switch (random.nextInt(14)) {
            case 0, 1, 2 -> load();
            case 3 -> event();
            case 4 -> newVersion();
            case 5 -> any(run -> !run.rows(State.OPEN).isEmpty()).ifPresent(this::replay);
            case 6 -> any(run -> !run.rows(State.OPEN).isEmpty()).ifPresent(this::export);
            case 7 -> any(run -> !run.rows(State.ARCHIVED).isEmpty()).ifPresent(this::restore);
            case 8, 9 -> any(_ -> true).ifPresent(this::undo);
            case 10 -> exports.keySet().stream().findFirst().ifPresent(this::undo);
            case 11, 12 -> any(_ -> true).ifPresent(this::again);
            default -> any(run -> !run.undone).ifPresent(this::replace);
        }
        return steps.size() > before;
    }

    private void newVersion() {
        model.version++;
        model.leastKey = random.nextInt(3);
        steps.add("version " + model.version + " keeps keys from " + model.leastKey);
        project.define(
                """
                file: {duplicates: load}, \
                prepare: [{transformation_fn: add_key, transformation_params: {key: version, value: %d}}], \
                schema: {fields: [{name: k, type: int}, {name: v, type: string}, {name: ok, type: int}]}""".formatted(model.version),
                "{check: {key: k, operator: gte, value: " + model.leastKey + "}}",
                TARGETS);
    }

    private void load() {
        List<Row> rows = newRows(1 + random.nextInt(6));
        steps.add("load " + runs.size() + ": " + csv(rows).replace('\n', ' '));
        runs.put(model.load(rows), ingest(csv(rows)));
    }

    private void event() {
        int key = model.leastKey + random.nextInt(KEYS - model.leastKey);
        String value = "event" + steps.size();
        steps.add("event " + key + " " + value);
        model.event(key, value);
        assertThat(events.send(project.files.code(), "{\"k\": " + key + ", \"v\": \"" + value + "\", \"ok\": 1}")
                        .status())
                .isEqualTo(200);
        await().atMost(FileProject.TIMEOUT)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> Stream.of(table("appended"), table("keyed"), collection("appended"), collection("keyed"))
                        .allMatch(rows -> rows.contains(key + " " + value + " v" + model.version)));
    }

    private void replay(Run run) {
        note("replay", run);
        model.replay(run);
        String repair = write("json", """
                [{"transformation_fn": "add_key", "transformation_params": {"key": "ok", "value": 1}}]""");
        project.failures("replay", "--run", id(run), "--repair", repair, "--wait");
    }

    private void export(Run run) {
        note("correct an export of", run);
        String failures = project.failures("export", "--run", id(run), "--status", "open", "--format", "csv")
                .out();
        exports.put(model.export(run), ingest(failures.replace("n/a", "1")));
    }

    private void restore(Run run) {
        note("restore the failures of", run);
        model.restore(run);
        project.failures("restore", "--run", id(run));
    }

    private void undo(Run run) {
        note("undo", run);
        boolean repeated = run.undone;
        List<Integer> counts = model.undo(run);
        forgetExports(run);
        String summary = project.undone(runs.get(run));
        // With nothing left to take back, the command may print the last undo again.
        if (!repeated || !counts.equals(List.of(0, 0, 0))) {
            assertThat(summary).isEqualTo(summary(counts));
        }
    }

    private void undo(Export export) {
        note("undo an export of", export.of);
        assertThat(project.undone(exports.remove(export))).isEqualTo(summary(model.undo(export)));
    }

    private void again(Run run) {
        note("again", run);
        model.again(run);
        forgetExports(run);
        receipt(project.runtime.cli("runs", "again", id(run), "--wait", "--json"));
    }

    /** The new file drops some rows and adds others. It has each corrected row, as it was or as it was corrected. */
    private void replace(Run old) {
        List<Row> rows = new ArrayList<>();
        for (Row row : old.rows) {
            if (row.corrected || random.nextBoolean()) {
                var copy = new Row(row.key, row.value, row.bad && !(row.corrected && random.nextBoolean()));
                copy.corrected = row.corrected;
                rows.add(copy);
            }
        }
        newRows(1 + random.nextInt(3)).forEach(row -> rows.add(random.nextInt(rows.size() + 1), row));
        note("load " + runs.size() + ": " + csv(rows).replace('\n', ' ') + "in the place of", old);
        forgetExports(old);
        runs.put(model.replace(old, rows), ingest(csv(rows), "--replaces", id(old)));
    }

    private void compare() throws SQLException {
        assertThat(table("appended")).as("the table without keys").isEqualTo(model.unkeyed());
        assertThat(collection("appended")).as("the collection without keys").isEqualTo(model.unkeyed());
        assertThat(table("keyed")).as("the keyed table").isEqualTo(model.keyed());
        assertThat(collection("keyed")).as("the keyed collection").isEqualTo(model.keyed());
        Map<String, Receipt> receipts =
                project.runtime.api().call(RunApi.LIST, RunApi.Query.of(project.files.pipeline())).runs().stream()
                        .collect(Collectors.toMap(Receipt::runId, receipt -> receipt));
        runs.keySet().forEach(run -> compare(run, receipts.get(id(run)), "the receipt of " + number(run)));
    }

    private static void compare(Run run, Receipt receipt, String name) {
        assertThat(FileProject.summary(receipt) + ", open " + receipt.open())
                .as(name)
                .isEqualTo(
                        "%s %d=%d+%d+%d, open %d",
                        run.undone ? "undone" : run.failed > 0 ? "partial" : "succeeded",
                        run.rows.size(),
                        run.delivered,
                        run.filtered,
                        run.failed,
                        run.rows(State.OPEN).size());
        for (String target : TARGETS.keySet()) {
            TargetCounts counts = receipt.targets().getOrDefault(target, new TargetCounts(0, 0, 0, Map.of()));
            long inserted = target.startsWith("keyed") ? run.newKeys : run.appended;
            assertThat(List.of(counts.inserted(), counts.replaced() + counts.skipped()))
                    .as("inserted, and replaced or skipped, at %s on %s: %s", target, name, counts)
                    .containsExactly(inserted, run.appended - inserted);
        }
    }

    /** Good rows are often equal. */
    private List<Row> newRows(int count) {
        return Stream.generate(() -> random.nextInt(4) == 0
                        ? new Row(random.nextInt(KEYS), "bad" + random.nextInt(1_000_000), true)
                        : new Row(random.nextInt(KEYS), random.nextBoolean() ? "a" : "b", false))
                .limit(count)
                .toList();
    }

    private static String csv(List<Row> rows) {
        return rows.stream()
                .map(row -> row.key + "," + row.value + "," + (row.bad ? "n/a" : "1") + "\n")
                .collect(Collectors.joining("", "k,v,ok\n", ""));
    }

    private Receipt ingest(String csv, String... flags) {
        return receipt(project.runtime.cli(Stream.concat(
                        Stream.of(
                                "ingest",
                                write("csv", csv),
                                "--pipeline",
                                project.files.pipeline().toString(),
                                "--wait",
                                "--json"),
                        Stream.of(flags))
                .toArray(String[]::new)));
    }

    private static Receipt receipt(Cli cli) {
        assertThat(cli.exitCode()).as("%s", cli).isIn(0, 3);
        Receipt receipt = Json.read(cli.out(), Receipt.class);
        assertThat(receipt.hold()).as("%s", cli).isNull();
        return receipt;
    }

    private String write(String ending, String content) {
        try {
            return Files.writeString(folder.resolve("step" + steps.size() + "." + ending), content)
                    .toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<String> table(String name) throws SQLException {
        return project.sql("SELECT k || ' ' || v || ' v' || version FROM $." + name).stream()
                .sorted()
                .toList();
    }

    private List<String> collection(String name) {
        return project
                .runtime
                .data(project.files.pipeline().project())
                .getCollection(name)
                .find()
                .map(row -> row.get("k") + " " + row.get("v") + " v" + row.get("version"))
                .into(new ArrayList<>())
                .stream()
                .sorted()
                .toList();
    }

    /** There are two targets of each kind. */
    private static String summary(List<Integer> counts) {
        return "%s removed=%d restored=%d kept=%d notUndone=0"
                .formatted(
                        counts.get(2) == 0 ? "succeeded" : "partial",
                        2 * counts.get(0),
                        2 * counts.get(1),
                        2 * counts.get(2));
    }

    private Optional<Run> any(Predicate<Run> wanted) {
        List<Run> found = runs.keySet().stream()
                .filter(run -> !run.replaced && wanted.test(run))
                .toList();
        return found.isEmpty() ? Optional.empty() : Optional.of(found.get(random.nextInt(found.size())));
    }

    private void forgetExports(Run run) {
        exports.keySet().removeIf(export -> export.of == run);
    }

    private void note(String step, Run run) {
        steps.add(step + " " + number(run));
    }

    private int number(Run run) {
        return List.copyOf(runs.keySet()).indexOf(run);
    }

    private String id(Run run) {
        return runs.get(run).runId();
    }
}
