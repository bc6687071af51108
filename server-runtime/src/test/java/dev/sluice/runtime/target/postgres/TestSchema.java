package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.target.PostgresKind.PostgresConnector;
import dev.sluice.domain.target.PostgresKind.PostgresTarget;
import dev.sluice.runtime.target.UndoableTarget;
import dev.sluice.runtime.target.postgres.sql.ConnectionPools;
import dev.sluice.runtime.testkit.TestPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** A schema of its own, and a user of the same name who has what the statements grant and may create tables there. */
final class TestSchema implements AutoCloseable {
    private final TestPostgres postgres = TestPostgres.get();
    private final ConnectionPools pools = new ConnectionPools();
    final String name;

    TestSchema() throws SQLException {
        name = postgres.newSchema();
        run("CREATE ROLE $user LOGIN PASSWORD '" + TestPostgres.PASSWORD + "'; GRANT ALL ON SCHEMA $user TO $user");
    }

    /** Runs statements as the owner, and lets the user read and write all tables. */
    void create(String statements) throws SQLException {
        run(
                statements
                        + "; GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA $user TO $user; GRANT USAGE ON ALL SEQUENCES IN SCHEMA $user TO $user");
    }

    /** Runs statements as the owner. {@code $user} is the name of the user and of the schema. */
    void run(String statements) throws SQLException {
        postgres.run(("SET search_path = $user; " + statements).replace("$user", name));
    }

    List<String> select(String query) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query.replace("$user", name))) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }

    /** The rows of a table as the texts of records, sorted. */
    List<String> rows(String table) throws SQLException {
        return select("SELECT r::text FROM " + table + " r ORDER BY 1");
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(
                postgres.url() + "?currentSchema=" + name, TestPostgres.USER, TestPostgres.PASSWORD);
    }

    UndoableTarget target(String table, String... keyFields) throws Exception {
        Bundle bundle = bundle(table, keyFields);
        Pipeline pipeline = bundle.pipelines().getFirst();
        var target = (PostgresTarget) pipeline.target("t").options();
        return new UndoableTarget(
                new PipelineIds("o", "p", "p"),
                new PostgresWriter(pools, new HashSet<>(), "db", connector(bundle), target, pipeline),
                new PostgresUndoLog(pools, "db", connector(bundle), target));
    }

    String testConnection(String table, String... keyFields) throws Exception {
        Bundle bundle = bundle(table, keyFields);
        return PostgresCheck.run("db", connector(bundle), List.of((PostgresTarget)
                        bundle.pipelines().getFirst().target("t").options()))
                .getLast()
                .message();
    }

    @Override
    public void close() {
        pools.close();
    }

    private Bundle bundle(String table, String... keyFields) throws Exception {
        return Bundle.parse(
                Json.parse("""
                {"organisation": "o", "project": "p",
                 "connectors": {"db": {"type": "postgres", "url": "%s", "user": "%s", "password": "%s"}},
                 "pipelines": [{"pipelineCode": "p", "startNodeId": "end", "nodes": {"end": {"type": "end", "target_id": "t"}},
                                "targets": {"t": {"connector": "db", "table": "%2$s.%s", "keyFields": %s}}}]}
                """.formatted(postgres.url(), name, TestPostgres.PASSWORD, table, Json.text(keyFields))),
                Map.of());
    }

    private static PostgresConnector connector(Bundle bundle) {
        return (PostgresConnector) bundle.connectors().get("db").connector().options();
    }
}
