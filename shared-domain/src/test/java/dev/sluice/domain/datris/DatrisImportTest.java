package dev.sluice.domain.datris;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.domain.datris.DatrisImport.ConfigFile;
import dev.sluice.domain.datris.DatrisImport.Remark;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.model.pipeline.BundleVariables;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatrisImportTest {

    private static final String FILES = """
            name: Meters
            version: 4
            tags: [energy]
            provenance: {stamp: false}
            source:
              fileAttributes: {csvAttributes: {delimiter: "|", header: true, encoding: ISO-8859-1}, readOptions: {}}
              schemaProperties:
                fields: [{name: Meter, type: varchar(8)}, {name: date, type: DATE}, {name: kwh, type: "decimal(7, 3)"}]
            dataQuality: {validateFileHeader: true, aiRule: null}
            transformation: {trimColumnWhitespace: true, deduplicate: true, rowFunctions: []}
            destination:
              database: {dbName: grid, schema: SCHEMA_NAME, table: Readings, keyFields: [Meter, date], usePostgres: true,
                         useSnowflake: false, truncateBeforeWrite: false, options: [FORMAT csv, "DELIMITER '|'"]}
              objectStore: {prefixKey: Grid/Daily, partitionBy: [date], provider: s3, destinationBucketOverride: lake}
              restEndpoint: {endpoint: "https://example.com/in?code=planted", bearerToken: planted, apiKey: planted, timeoutMs: 1500}
            """;

    private static final String TABLE = """
            name: tariffs
            source:
              databaseAttributes: {type: MySQL, mysqlSecretsName: prod/billing, database: billing, table: Tariff,
                                   includeFields: [id, Label], timestampFieldName: changedAt, cronExpression: "0 30 5 ? * 2-6"}
              schemaProperties: {fields: [{name: id, type: bigint}, {name: title, type: string}]}
            destination:
              database: {dbName: grid, table: tariffs, keyFields: [id], useMongoDB: true}
            """;

    @Test
    void convertsEachDestinationAndKeepsSecretsOut() throws Exception {
        DatrisImport result = convert(yaml(FILES));

        assertThat(result.leftBehind()).isEmpty();
        assertThat(parse(result).pipelines().getFirst().active()).isTrue();
        assertThat(Json.text(result)).doesNotContain("planted");
        assertThat(result.bundle().at("/pipelines/0/targets")).isEqualTo(yaml("""
                table: {connector: postgres-grid, table: public.Readings, keyFields: [meter, date]}
                objects: {connector: s3-lake, prefix: grid/daily, format: parquet, partitionBy: $.date}
                endpoint: {connector: http-meters}
                """));
        assertThat(Json.text(result.bundle().at("/connectors/http-meters"))).isEqualTo(Json.text(yaml("""
                type: http
                url: ${HTTP_METERS_URL}
                headers: {Authorization: "Bearer ${HTTP_METERS_TOKEN}", x-api-key: "${HTTP_METERS_X_API_KEY}"}
                timeoutSeconds: 2
                """)));
    }

    @Test
    void pullsOnlyTheSelectedColumnsUnderTheSchemasNames() throws Exception {
        DatrisImport result = convert(yaml(TABLE));

        assertThat(result.leftBehind()).isEmpty();
        assertThat(result.bundle().at("/pipelines/0/sources/table")).isEqualTo(yaml("""
                connector: mysql-source-prod-billing
                query: SELECT id, Label AS `title`, changedAt AS `changedat` FROM billing.Tariff
                cursor: changedat
                schedule: 30 5 * * 1-5
                """));
        assertThat(result.bundle().at("/pipelines/0/prepare"))
                .isEqualTo(yaml("- {transformation_fn: keep_keys, transformation_params: {keys: [id, title]}}"));
    }

    @Test
    void aQuerysColumnsTakeTheSchemasNamesByPosition() throws Exception {
        JsonNode config = with(yaml(TABLE), "/source/databaseAttributes/type", Json.tree("postgres"));
        with(config, "/source/databaseAttributes/sqlOverride", Json.tree("SELECT n, label, at FROM t; "));

        assertThat(convert(config)
                        .bundle()
                        .at("/pipelines/0/sources/table/query")
                        .asText())
                .isEqualTo("SELECT \"id\", \"title\" FROM (\nSELECT n, label, at FROM t\n) AS q (\"id\", \"title\")");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            database: {table: t, usePostgres: true}                                                   | table
            database: {table: t, useMongoDB: true, keyFields: []}                                     | collection
            objectStore: {destinationBucketOverride: lake}                                            | objects
            database: {table: t, usePostgres: true, keyFields: [id]}, restEndpoint: {endpoint: "https://example.com"} | endpoint
            database: {table: t, usePostgres: true, keyFields: [id]}, objectStore: {}                 |
            """)
    void aDatabaseSourceIsInactiveIfATargetCouldGetRowsTwice(String destination, String doubled) throws Exception {
        JsonNode byCursor = with(
                yaml(TABLE), "/destination", yaml("v: {" + destination + "}").get("v"));
        JsonNode byQuery = with(byCursor.deepCopy(), "/source/databaseAttributes/sqlOverride", Json.tree("SELECT 1"));

        for (DatrisImport result : List.of(convert(byCursor), convert(byQuery))) {
            assertThat(parse(result).pipelines().getFirst().active()).isEqualTo(doubled == null);
            assertThat(result.leftBehind())
                    .hasSize(doubled == null ? 0 : 1)
                    .allSatisfy(
                            remark -> assertThat(remark.message()).contains("a second time: " + doubled + ". Empty"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /surprise                                        | planted               | does not know
            /source/fileAttributes/csvAttributes/comment     | false                 | does not know
            /source/fileAttributes/csvAttributes/delimiter   | ab                    | one character
            /source/fileAttributes/csvAttributes/header      | perhaps               | true or false
            /source/schemaProperties/fields/0/type           | uuid                  | no such type
            /source/schemaProperties/fields/0/protect        | {method: hmac}        | unprotected
            /source/streamAttributes                         | {type: kafka}         | Kafka
            /preprocessor                                    | {bearerToken: planted}| preprocessor
            /provenance/stamp                                | true                  | includeMetadata
            /dataQuality/aiRule                              | {instruction: x}      | language model
            /transformation/rowFunctions                     | [{function: x}]       | no script
            /destination/activeMQ                            | {queueName: q}        | ActiveMQ
            /destination/database/truncateBeforeWrite        | true                  | --replaces
            /destination/objectStore/fileFormat              | orc                   | Parquet
            /destination/objectStore/writeMode               | overwrite             | only adds
            /destination/objectStore/partitionBy             | [date, meter]         | one field
            /destination/restEndpoint/async                  | true                  | callback
            /source/databaseAttributes/type                  | mssql                 | MariaDB
            /source/databaseAttributes/table                 | t; DROP TABLE t       | not the name
            /source/databaseAttributes/cronExpression        | 0 0 0 L * ?           | five-field
            """)
    void listsWhatCannotBeCarriedOverAndLeavesOnlyThatPipelineInactive(String path, String value, String words)
            throws Exception {
        JsonNode changed = with(
                yaml(path.contains("databaseAttributes") ? TABLE : FILES),
                path,
                yaml("v: " + value).get("v"));
        JsonNode other = with(yaml(FILES), "/name", Json.tree("other"));

        DatrisImport result = convert(Json.array().add(other).add(changed));

        assertThat(result.leftBehind()).singleElement().satisfies(remark -> {
            assertThat(remark.path()).isEqualTo("/1" + path);
            assertThat(remark.message()).contains(words);
        });
        assertThat(Json.text(result)).doesNotContain("planted");
        assertThat(parse(result).pipelines())
                .extracting(pipeline -> pipeline.active())
                .containsExactly(true, false);
    }

    @Test
    void aNameThatIsTakenOrNoCodeIsChangedAndListed() throws Exception {
        DatrisImport result = convert(
                yaml(FILES),
                with(yaml(FILES), "/name", Json.tree("meters")),
                with(yaml(FILES), "/name", Json.tree("a b" + "c".repeat(70))));

        assertThat(result.leftBehind())
                .extracting(Remark::pipeline)
                .containsExactly("meters-2", "a_b" + "c".repeat(61));
        assertThat(parse(result).connectors())
                .containsKeys("postgres-grid", "s3-lake")
                .hasSize(5);
    }

    @Test
    void theBundleIsValidWhateverASettingHolds() throws Exception {
        JsonNode odd = yaml("v: [null, '', '$[', 'a/../b', 'x${Y}', -1, true, [], [''], ['$.'], [1], {}]")
                .get("v");
        for (JsonNode config : List.of(yaml(FILES), yaml(TABLE))) {
            for (String path : paths(config, "")
                    .filter(at -> !at.matches("|/name|/source"))
                    .toList()) {
                for (JsonNode value : odd) {
                    assertThat(parse(convert(with(config.deepCopy(), path, value)))
                                    .pipelines())
                            .hasSize(1);
                }
            }
        }
    }

    @Test
    void refusesADocumentOfAnotherKind() {
        assertThatThrownBy(() -> convert(yaml("organisation: acme")))
                .hasMessageStartingWith("config.json is not a Datris pipeline");
    }

    private static Stream<String> paths(JsonNode node, String path) {
        Stream<String> inside = node.isArray()
                ? IntStream.range(0, node.size()).boxed().flatMap(i -> paths(node.get(i), path + "/" + i))
                : node.propertyStream().flatMap(entry -> paths(entry.getValue(), path + "/" + entry.getKey()));
        return Stream.concat(Stream.of(path), inside);
    }

    private static JsonNode with(JsonNode config, String path, JsonNode value) {
        JsonPointer at = JsonPointer.compile(path);
        if (config.at(at.head()) instanceof ArrayNode list) {
            list.set(at.last().getMatchingIndex(), value);
        } else {
            config.withObject(at.head()).set(at.last().getMatchingProperty(), value);
        }
        return config;
    }

    private static DatrisImport convert(JsonNode... configs) {
        return DatrisImport.convert(
                Arrays.stream(configs)
                        .map(config -> new ConfigFile("config.json", config))
                        .toList(),
                new ProjectRef("acme", "grid"));
    }

    /** Reads the bundle as apply does, with a value for each variable that the import names. */
    private static Bundle parse(DatrisImport result) {
        Map<String, String> values = new HashMap<>();
        for (DatrisImport.Variable variable : result.variables()) {
            String secret = variable.name().endsWith("_URI") ? "mongodb://host" : "https://host";
            values.put(variable.name(), variable.example().isEmpty() ? secret : variable.example());
        }
        assertThat(BundleVariables.VARIABLE
                        .matcher(Json.text(result.bundle().path("connectors")))
                        .results()
                        .map(found -> found.group(1)))
                .allMatch(values::containsKey);
        return Bundle.parse(BundleVariables.fill(result.bundle(), values), Map.of());
    }

    private static JsonNode yaml(String text) throws MalformedJsonException {
        return Json.parseDocument(text);
    }
}
