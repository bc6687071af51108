package dev.sluice.runtime.cli.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestPostgres;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportCommandTest {

    @TempDir
    Path folder;

    @Test
    void anImportedPipelineLoadsADatrisFileIntoPostgresTypedTrimmedAndOnce() throws Exception {
        TestPostgres postgres = TestPostgres.get();
        var files = new FileProject(SharedRuntime.get());
        String schema = "new_" + files.code();
        Cli imported = convert(files.pipeline().project().toString(), """
                {"name": "%s",
                 "source": {"fileAttributes": {"csvAttributes": {"delimiter": ";"}},
                            "schemaProperties": {"fields": [
                              {"name": "Meter", "type": "string"}, {"name": "day", "type": "string"},
                              {"name": "kwh", "type": "string"}, {"name": "pulses", "type": "string"},
                              {"name": "checked", "type": "string"}, {"name": "pin", "type": "int"}]}},
                 "dataQuality": {"validateFileHeader": true},
                 "transformation": {"trimColumnWhitespace": true, "deduplicate": true},
                 "destination": {"schemaProperties": {"fields": [
                                   {"name": "meter", "type": "varchar(5)"}, {"name": "day", "type": "date"},
                                   {"name": "kwh", "type": "decimal(6,2)"}, {"name": "pulses", "type": "bigint"},
                                   {"name": "checked", "type": "boolean"}]},
                                 "database": {"dbName": "grid", "schema": "%s", "table": "readings", "usePostgres": true}}}
                """.formatted(files.code(), schema));
        apply(imported.out());
        assertThat(imported.err()).contains("POSTGRES_GRID_URL").doesNotContain("Left behind");

        String key = files.code() + "." + UUID.randomUUID() + ".2026-03-15.1.pipeline.csv";
        files.put(key, """
                METER;Day;pin;kwh;pulses;checked
                 007 ;2026-03-14;x;12.50;5000000000;true
                007;2026-03-14;x; 12.50 ;5000000000;true
                " a;b ";2026-03-15;y;;1;false
                Total;;;12.50;5000000001;
                toolong;2026-03-15;y;1;1;false
                """);

        assertThat(FileProject.summary(files.settled(key))).isEqualTo("partial 5=3+1+1");
        assertThat(postgres.run("SELECT r::text FROM " + schema + ".readings r ORDER BY pulses"))
                .containsExactly(
                        "(a;b,2026-03-15,,1,f)", "(007,2026-03-14,12.50,5000000000,t)", "(Total,,12.50,5000000001,)");
        assertThat(postgres.run("SELECT column_name || ' ' || data_type FROM information_schema.columns"
                        + " WHERE table_name = 'readings' AND table_schema = '" + schema
                        + "' ORDER BY ordinal_position"))
                .containsExactly("meter text", "day date", "kwh numeric", "pulses bigint", "checked boolean");
    }

    @Test
    void importedSourcesPullTheColumnsThatDatrisDid() throws Exception {
        TestPostgres postgres = TestPostgres.get();
        String schema = postgres.newSchema();
        String project = TestRuntime.newProject().toString();
        postgres.run("CREATE TABLE " + schema
                + ".tariffs AS SELECT 7 AS n, ' Night ' AS label, 'x' AS pin, now() AS changed");
        Map<String, String> selections = Map.of(
                "by_cursor", """
                "schema": "$s", "table": "Tariffs", "includeFields": ["N", "label"], "timestampFieldName": "Changed"
                """,
                "by_query", "\"sqlOverride\": \"SELECT n, label, changed FROM $s.tariffs;\"");

        for (Map.Entry<String, String> selection : selections.entrySet()) {
            String code = selection.getKey();
            Cli imported = convert(
                    project, """
                {"name": "%2$s",
                 "source": {"databaseAttributes": {"type": "postgres", "postgresSecretsName": "grid",
                                                   "cronExpression": "0 0 5 ? * MON", %3$s},
                            "schemaProperties": {"fields": [{"name": "id", "type": "int"}, {"name": "title", "type": "string"}]}},
                 "transformation": {"trimColumnWhitespace": true},
                 "destination": {"database": {"dbName": "grid", "schema": "%1$s", "table": "%2$s", "usePostgres": true}}}
                """.formatted(schema, code, selection.getValue().replace("$s", schema)));
            assertThat(imported.err()).contains("a second time: table", "set active to true: " + code);
            JsonNode bundle = Json.read(imported.out(), JsonNode.class);
            bundle.withObject("/pipelines/0").put("active", true);
            apply(Json.text(bundle));
            Cli pulled = SharedRuntime.get().cli("sources", "pull", "--pipeline", project + "/" + code, "--wait");

            assertThat(pulled.exitCode()).as(pulled.out() + pulled.err()).isZero();
            assertThat(postgres.run("SELECT to_json(r)::text FROM " + schema + "." + code + " r"))
                    .containsExactly("{\"id\":7,\"title\":\"Night\"}");
        }
    }

    @Test
    void readsFilesAsDatrisDoes() throws IOException {
        String bundle = write(
                "bundle.json",
                convert(
                                "acme/grid",
                                """
                [{"name": "bare", "source": {"fileAttributes": {"csvAttributes": {"header": false}}, "schemaProperties": %1$s},
                  "destination": %2$s},
                 {"name": "checked", "source": {"fileAttributes": {"csvAttributes": {}}, "schemaProperties": %1$s},
                  "dataQuality": {"validateFileHeader": true}, "destination": %2$s},
                 {"name": "whole", "source": {"fileAttributes": {"jsonAttributes": {}},
                                              "schemaProperties": {"fields": [{"name": "_json", "type": "string"}]}},
                  "destination": %2$s}]
                """.formatted(
                                                "{\"fields\": [{\"name\": \"a\", \"type\": \"string\"}, {\"name\": \"b\", \"type\": \"string\"}]}",
                                                "{\"database\": {\"dbName\": \"grid\", \"table\": \"t\", \"usePostgres\": true}}"))
                        .out());

        assertThat(preview(bundle, "bare", "in.csv", "'x, y\nz',w\n"))
                .containsExactly("{\"a\":\"'x\",\"b\":\" y\"}", "{\"a\":\"z'\",\"b\":\"w\"}");
        assertThat(preview(bundle, "checked", "in.csv", "b,a\n,1\n")).containsExactly("{\"b\":null,\"a\":\"1\"}");
        assertThat(preview(bundle, "checked", "in.csv", "a\n1\n")).containsExactly("failed");
        assertThat(preview(bundle, "whole", "in.json", "{\"data\": [{\"n\": 12345678901234567.25}, {\"n\": null}]}"))
                .containsExactly("{\"_json\":{\"data\":[{\"n\":12345678901234567.25},{\"n\":null}]}}");
        assertThat(preview(bundle, "whole", "in.json", "[{\"n\": 1}, {\"N\": \"2\"}]"))
                .isEqualTo(preview(bundle, "whole", "in.json", "{\"n\": 1}\n{\"N\": \"2\"}\n"))
                .containsExactly("{\"_json\":{\"n\":1}}", "{\"_json\":{\"N\":\"2\"}}");
    }

    @Test
    void saysWhatIsLeftBehindBesideTheBundleOrInJson() throws IOException {
        String config = """
                {"name": "news", "source": {}, "destination": {"objectStore": {}, "kafka": {"topic": "news"}}}""";

        Cli plain = convert("acme/grid", config);
        JsonNode json = convert("acme/grid", config, "--json").json();
        Cli refused = convert("acme/grid", "{}");

        assertThat(plain.exitCode()).isZero();
        assertThat(plain.err()).contains("/destination/kafka", "does not write to Kafka");
        assertThat(Json.read(plain.out(), JsonNode.class)).isEqualTo(json.path("bundle"));
        assertThat(json.at("/leftBehind/0/path").asText()).isEqualTo("/destination/kafka");
        assertThat(refused.exitCode()).isOne();
        assertThat(refused.out()).isEmpty();
        assertThat(refused.err()).contains("config.json is not a Datris pipeline");
    }

    /** Applies the bundle with the test's PostgreSQL behind all of its variables. */
    private void apply(String bundle) throws IOException {
        Map<String, String> environment = new HashMap<>(SharedRuntime.get().environment());
        for (String connector : List.of("POSTGRES_GRID", "POSTGRES_SOURCE_GRID")) {
            environment.put(connector + "_URL", TestPostgres.get().url());
            environment.put(connector + "_USER", TestPostgres.USER);
            environment.put(connector + "_PASSWORD", TestPostgres.PASSWORD);
        }
        Cli applied = Cli.run(environment, "apply", write("bundle.json", bundle));
        assertThat(applied.exitCode()).as(applied.err()).isZero();
    }

    private List<String> preview(String bundle, String pipeline, String name, String content) throws IOException {
        return run("preview", write(name, content), "--bundle", bundle, "--pipeline", pipeline).jsonLines().stream()
                .map(line -> line.path("deliveries").isEmpty()
                        ? line.path("outcome").asText()
                        : Json.text(line.at("/deliveries/0/data")))
                .toList();
    }

    private Cli convert(String project, String config, String... options) throws IOException {
        return run(Stream.concat(
                        Stream.of("import", "datris", write("config.json", config), "--project", project),
                        Stream.of(options))
                .toArray(String[]::new));
    }

    private Cli run(String... arguments) {
        return Cli.run(Map.of("SLUICE_HOME", folder.resolve("home").toString()), arguments);
    }

    private String write(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content).toString();
    }
}
