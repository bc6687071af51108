package dev.sluice.runtime.source.files.undo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.TestPostgres;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/** A pipeline that sends each record to all its targets, with the connector {@code pg} and a PostgreSQL schema of its own. */
final class UndoProject {
    static final String MONGO = "{connector: local-mongodb, collection: rows}";

    final TestRuntime runtime;
    final FileProject files;
    final String schema;
    private final Map<String, String> connectors = new TreeMap<>();

    UndoProject(TestRuntime runtime) throws SQLException {
        this.runtime = runtime;
        files = new FileProject(runtime);
        schema = TestPostgres.get().newSchema();
        pointAt(TestPostgres.get().port(), schema);
    }

    /** Takes effect with the next {@link #define}. */
    void pointAt(int port, String currentSchema) {
        connector(
                "pg",
                "{type: postgres, url: 'postgresql://127.0.0.1:%d/postgres?currentSchema=%s', user: %s, password: %s}"
                        .formatted(port, currentSchema, TestPostgres.USER, TestPostgres.PASSWORD));
    }

    void connector(String name, String definition) {
        connectors.put(name, definition);
    }

    /** {@code members} and the values of {@code targets} are YAML on one line. */
    void define(String members, Map<String, String> targets) {
        define(members, "{and: []}", targets);
    }

    void define(String members, String filter, Map<String, String> targets) {
        runtime.apply(files.pipeline().project(), """
                connectors: {%s}
                pipelines:
                  - {pipelineCode: %s, %s, startNodeId: all, targets: {%s},
                     nodes: {all: {type: condition-branching, filters: {all: {filter: %s, next: [%s]}}}, %s}}
                """.formatted(
                        entries(connectors),
                        files.code(),
                        members,
                        entries(targets),
                        filter,
                        String.join(", ", new TreeMap<>(targets).keySet()),
                        targets.keySet().stream()
                                .map(id -> id + ": {type: end, target_id: " + id + "}")
                                .collect(Collectors.joining(", "))));
    }

    List<String> sql(String statements) throws SQLException {
        return TestPostgres.get().run(statements.replace("$.", schema + "."));
    }

    Cli undo(Receipt run, String... flags) {
        return runtime.cli(Stream.concat(Stream.of("runs", "undo", run.runId()), Stream.of(flags))
                .toArray(String[]::new));
    }

    /** Undoes the run with the command, checks its exit status, and gives the {@link #summary}. */
    String undone(Receipt run) {
        Cli cli = undo(run, "--wait", "--json");
        assertThat(cli.out()).as("%s%n%s", cli, runtime.logTail()).isNotEmpty();
        UndoApi.Undo undo = Json.read(cli.out(), UndoApi.Undo.class);
        assertThat(cli.exitCode()).as("%s", cli).isEqualTo(undo.status() == UndoApi.Status.SUCCEEDED ? 0 : 3);
        return summary(undo);
    }

    static String summary(UndoApi.Undo undo) {
        return "%s removed=%d restored=%d kept=%d notUndone=%d"
                .formatted(undo.status().code(), undo.removed(), undo.restored(), undo.kept(), undo.notUndone());
    }

    Receipt receipt(Receipt run) {
        return runtime.api().call(RunApi.GET, new RunApi.OfRun(run.runId()));
    }

    Receipt when(Receipt run, Predicate<Receipt> wanted) {
        return await().atMost(FileProject.TIMEOUT)
                .pollInterval(Duration.ofMillis(30))
                .until(() -> receipt(run), wanted);
    }

    /** Runs {@code sluice failures COMMAND} on the pipeline. */
    Cli failures(String command, String... arguments) {
        Cli cli = runtime.cli(Stream.concat(
                        Stream.of(
                                "failures",
                                command,
                                "--pipeline",
                                files.pipeline().toString()),
                        Stream.of(arguments))
                .toArray(String[]::new));
        assertThat(cli.exitCode()).as("%s", cli).isIn(0, 3);
        return cli;
    }

    /** Runs {@code sluice runs COMMAND} on the run, and gives its receipt once it has ended or is held. */
    Receipt restart(String command, Receipt run, String... flags) {
        return receiptOf(List.of("runs", command, run.runId(), "--wait", "--json"), flags);
    }

    /** Uploads the text in the place of the run, and gives the new receipt once it has ended or is held. */
    Receipt replace(Receipt run, String csv) throws IOException {
        return receiptOf(replacing(run, csv), "--wait");
    }

    /** The command that uploads the text in the place of the run. */
    List<String> replacing(Receipt run, String csv) throws IOException {
        Path file = Files.writeString(Files.createTempFile(runtime.home().root(), "corrected", ".csv"), csv);
        return List.of(
                "ingest",
                file.toString(),
                "--pipeline",
                files.pipeline().toString(),
                "--replaces",
                run.runId(),
                "--json");
    }

    Receipt receiptOf(List<String> command, String... flags) {
        Cli cli = runtime.cli(Stream.concat(command.stream(), Stream.of(flags)).toArray(String[]::new));
        assertThat(cli.out()).as("%s%n%s", cli, runtime.logTail()).isNotEmpty();
        return Json.read(cli.out(), Receipt.class);
    }

    /** Replays the open failures with one repair step, which is JSON. Returns the repair's file. */
    String repair(String step) throws IOException {
        String file = Files.writeString(
                        Files.createTempFile(runtime.home().root(), "repair", ".json"), "[" + step + "]")
                .toString();
        failures("replay", "--all", "--repair", file, "--wait");
        return file;
    }

    /** A transaction that has run the statement, and keeps its locks until it is closed. */
    Connection locking(String statement) throws SQLException {
        Connection lock =
                DriverManager.getConnection(TestPostgres.get().url(), TestPostgres.USER, TestPostgres.PASSWORD);
        lock.setAutoCommit(false);
        lock.createStatement().execute(statement.replace("$.", schema + "."));
        return lock;
    }

    void awaitBlockedBy(Connection lock) throws SQLException {
        int holder = lock.unwrap(PGConnection.class).getBackendPID();
        await().atMost(FileProject.TIMEOUT)
                .until(() -> !sql("SELECT pid FROM pg_stat_activity WHERE %d = ANY (pg_blocking_pids(pid))"
                                .formatted(holder))
                        .isEmpty());
    }

    JsonNode replay(Receipt run) {
        return failures("replay", "--run", run.runId(), "--wait", "--json").json();
    }

    private static String entries(Map<String, String> values) {
        return new TreeMap<>(values)
                .entrySet().stream()
                        .map(entry -> entry.getKey() + ": " + entry.getValue())
                        .collect(Collectors.joining(", "));
    }
}
