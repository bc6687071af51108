package dev.sluice.domain.datris;

import static dev.sluice.domain.datris.ConfigValues.accepts;
import static dev.sluice.domain.datris.ConfigValues.count;
import static dev.sluice.domain.datris.ConfigValues.isSet;
import static dev.sluice.domain.datris.ConfigValues.known;
import static dev.sluice.domain.datris.ConfigValues.leave;
import static dev.sluice.domain.datris.ConfigValues.lowerCase;
import static dev.sluice.domain.datris.ConfigValues.step;
import static dev.sluice.domain.datris.ConfigValues.text;
import static dev.sluice.domain.datris.ConfigValues.texts;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Target;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Turns the destinations of the pipeline {@code code} into targets and their connectors. */
record DestinationConverter(String code, Columns columns, ImportedConnectors connectors, Notes notes) {

    private static final List<String> VECTOR_STORES = List.of("qdrant", "weaviate", "pgvector", "milvus", "chroma");
    private static final String USE_ANOTHER = " Give the pipeline another target, or keep it in Datris.";
    private static final String USE_REPLACES =
            "Sluice never empties a target for a load. Load each file with ingest --replaces, which takes the earlier one back out";
    private static final int USUAL_TIMEOUT_SECONDS = 300;
    private static final int LONGEST_TIMEOUT_SECONDS = 3600;

    /** A target, with the steps that only its records take. */
    record Destination(String id, ObjectNode target, List<ObjectNode> steps) {
        /** Whether it has no keys, and is where Datris has written. A built-in connector leads to a new place. */
        boolean mayDoubleRowsOfDatris() {
            return !target.has("keyFields")
                    && !List.of(ConnectorType.LOCAL_MONGODB.code(), ConnectorType.LOCAL_OBJECTS.code())
                            .contains(target.path("connector").asText());
        }
    }

    /** At least one: a pipeline that is left with none gets a built-in collection, so that it can be saved. */
    List<Destination> convert(Spec given) {
        List<Destination> converted = new ArrayList<>();
        List<String> keys = new ArrayList<>(List.of("schemaProperties", "authoritative"));
        Map<String, Function<Spec, Optional<Destination>>> kinds = kinds();
        keys.addAll(kinds.keySet());
        known(given, keys.toArray(String[]::new));
        kinds.forEach((key, kind) -> given.get(key).optional().flatMap(kind).ifPresent(converted::add));
        if (converted.isEmpty()) {
            given.refuse(
                    "No destination was carried over, so the built-in MongoDB stands in. Choose the pipeline's target.");
            ObjectNode target = Json.object()
                    .put("connector", ConnectorType.LOCAL_MONGODB.code())
                    .put("collection", code);
            converted.add(new Destination("collection", target, dropColumns()));
        }
        return converted;
    }

    /** By its key in the configuration, how each kind of destination is converted. */
    private Map<String, Function<Spec, Optional<Destination>>> kinds() {
        Map<String, Function<Spec, Optional<Destination>>> kinds = new LinkedHashMap<>();
        kinds.put("database", this::database);
        kinds.put("objectStore", this::objects);
        kinds.put("restEndpoint", this::endpoint);
        kinds.put("kafka", given -> none(given, "Sluice does not write to Kafka."));
        kinds.put("activeMQ", given -> none(given, "Sluice does not write to ActiveMQ."));
        kinds.put("scratch", given -> none(given, "Sluice keeps no scratch results, though preview shows a file's."));
        VECTOR_STORES.forEach(key -> kinds.put(key, given -> none(given, "Sluice makes no embeddings.")));
        return kinds;
    }

    private static Optional<Destination> none(Spec given, String cause) {
        given.refuse(cause + USE_ANOTHER);
        return Optional.empty();
    }

    private Optional<Destination> database(Spec given) {
        List<String> keys = new ArrayList<>(List.of(
                "dbName",
                "schema",
                "table",
                "keyFields",
                "manageTableManually",
                "truncateBeforeWrite",
                "useTransaction",
                "options",
                "warehouse",
                "role",
                "credentialsSecret"));
        List<String> engines = given.entries().keySet().stream()
                .filter(key -> key.matches("use[A-Z].*") && !keys.contains(key))
                .toList();
        keys.addAll(engines);
        known(given, keys.toArray(String[]::new));
        List<String> chosen =
                engines.stream().filter(key -> given.get(key).flag(false)).toList();
        boolean postgres = chosen.equals(List.of("usePostgres"));
        if (!postgres && !chosen.equals(List.of("useMongoDB"))) {
            return none(given, "Sluice writes to a database only with usePostgres or useMongoDB, and one at a time.");
        }
        if (columns.isDocument("_xml")) {
            return none(given, "Sluice reads XML into fields, and stores no document as its text.");
        }
        leave(
                given.get("truncateBeforeWrite"),
                USE_REPLACES + ", or give the target keyFields if no row ever goes away.");
        String database = text(given.get("dbName"))
                .filter(name -> !name.equals("DATABASE_NAME"))
                .orElse("datris");
        return postgres ? table(given, database) : collection(given, database);
    }

    private Optional<Destination> table(Spec given, String database) {
        for (Spec option : given.get("options").items()) {
            if (!option.text().strip().matches("(?i)FORMAT\\s+'?csv'?|DELIMITER\\s+E?'.{1,2}'")) {
                option.refuse(
                        "Sluice takes no options for COPY. For a text that means NULL, add a replace_value step to prepare.");
            }
        }
        String schema = text(given.get("schema"))
                .filter(name -> !name.equals("SCHEMA_NAME"))
                .orElse("public");
        ObjectNode target = keyed(
                given,
                Json.object().put("table", schema + "." + given.get("table").text()));
        if (!isValid(given, ConnectorType.POSTGRES, target)) {
            return Optional.empty();
        }
        String connector = connectors.named(
                ConnectorType.POSTGRES,
                database,
                List.of(),
                settings -> settings.askForDatabase(
                        "the PostgreSQL database " + database, "postgresql://host:5432/" + database));
        List<ObjectNode> steps = dropColumns();
        if (columns.isDocument("_json")) {
            notes.add(given, "Each record of a file becomes one row, whole, in the column _json.");
            steps.add(step("compute", Map.of("key", "_json", "expression", "record")));
            steps.add(step("keep_keys", Map.of("keys", List.of("_json"))));
        }
        return destination("table", connector, target, steps);
    }

    private Optional<Destination> collection(Spec given, String database) {
        ObjectNode target =
                keyed(given, Json.object().put("collection", given.get("table").text()));
        ObjectNode trial = Json.object().put("uri", "mongodb://host").put("database", database);
        if (!isValid(given, ConnectorType.MONGODB, target)
                || !isValidConnector(given.get("dbName"), ConnectorType.MONGODB, trial)) {
            return Optional.empty();
        }
        String connector = connectors.named(ConnectorType.MONGODB, database, List.of(), settings -> {
            settings.ask("uri", "The connection string, with its password, for the MongoDB database " + database, "");
            settings.json.put("database", database);
        });
        return destination("collection", connector, target, dropColumns());
    }

    private ObjectNode keyed(Spec given, ObjectNode target) {
        for (String key : texts(given.get("keyFields"))) {
            // A key of a whole document may be a path with dots, as MongoDB reads it.
            String inDocument = key.contains(".") ? "$." + key : key;
            target.withArrayProperty("keyFields").add(columns.names().isEmpty() ? inDocument : lowerCase(key));
        }
        return target;
    }

    private Optional<Destination> objects(Spec given) {
        known(
                given,
                "prefixKey",
                "partitionBy",
                "destinationBucketOverride",
                "fileFormat",
                "writeToTemporaryLocation",
                "deleteBeforeWrite",
                "writeMode",
                "keyFields",
                "provider",
                "endpoint",
                "credentialsSecret");
        leave(given.get("deleteBeforeWrite"), USE_REPLACES + ".");
        leave(given.get("keyFields"), "Sluice merges no objects. Deliver to a database, with these keyFields.");
        only(
                given.get("writeMode"),
                "append",
                "Sluice only adds objects. To put a file in the place of another, use ingest --replaces.");
        only(
                given.get("fileFormat"),
                "parquet",
                "Sluice writes Parquet, and no ORC or Iceberg. Give the target a new prefix, and point its readers there.");
        ObjectNode target = Json.object()
                .put("prefix", lowerCase(text(given.get("prefixKey")).orElse(code)))
                .put("format", "parquet");
        List<String> partitions = texts(given.get("partitionBy"));
        if (!partitions.isEmpty()) {
            // As a path, since the bare name "date" means the day of arrival.
            target.put("partitionBy", "$." + lowerCase(partitions.getFirst()));
        }
        if (partitions.size() > 1) {
            given.get("partitionBy")
                    .refuse(
                            "Sluice partitions by one field, and took the first. Give the target a new prefix, so that the two layouts do not mix.");
        }
        List<ObjectNode> steps = dropColumns();
        // Datris trims whatever it writes to objects.
        steps.add(step("trim", Map.of()));
        return isValid(given, ConnectorType.S3, target)
                ? store(given).flatMap(connector -> destination("objects", connector, target, steps))
                : Optional.empty();
    }

    private Optional<String> store(Spec given) {
        boolean amazon =
                text(given.get("provider")).filter("s3"::equalsIgnoreCase).isPresent();
        if (!amazon) {
            only(
                    given.get("provider"),
                    "minio",
                    "Sluice does not know this provider. Give the target an s3 connector.");
        }
        Optional<String> bucket = text(given.get("destinationBucketOverride"));
        if (!amazon && bucket.isEmpty()) {
            notes.add(
                    given.get("prefixKey"),
                    "The objects go to Sluice's data bucket, under the project's folder. To keep the old place, give the target an s3 connector.");
            return Optional.of(ConnectorType.LOCAL_OBJECTS.code());
        }
        String name = given.get("destinationBucketOverride").text();
        Optional<String> endpoint = text(given.get("endpoint")).filter(_ -> amazon);
        ObjectNode trial = Json.object()
                .put("endpoint", endpoint.orElse("https://host"))
                .put("bucket", name)
                .put("accessKey", "a")
                .put("secretKey", "s");
        if (!isValidConnector(given, ConnectorType.S3, trial)) {
            return Optional.empty();
        }
        List<?> identity = List.of(amazon, endpoint, text(given.get("credentialsSecret")));
        return Optional.of(connectors.named(ConnectorType.S3, name, identity, settings -> {
            String of = " for the bucket " + name;
            if (amazon) {
                String region = settings.variable("region", "The region" + of, "eu-west-1");
                settings.json
                        .put("endpoint", endpoint.orElse("https://s3." + region + ".amazonaws.com"))
                        .put("region", region);
            } else {
                settings.ask("endpoint", "The address of MinIO" + of, "http://host:9000");
            }
            settings.json.put("bucket", name);
            settings.ask("accessKey", "The access key" + of, "");
            settings.ask("secretKey", "The secret key" + of, "");
        }));
    }

    private Optional<Destination> endpoint(Spec given) {
        known(given, "endpoint", "async", "bearerToken", "apiKey", "timeoutSeconds", "timeoutMs", "batchSize");
        leave(
                given.get("async"),
                "Sluice waits for no callback, and takes a 2xx answer as delivery. Have the endpoint answer when it has the records.");
        String url = given.get("endpoint").text();
        if (!isValidConnector(
                given.get("endpoint"), ConnectorType.HTTP, Json.object().put("url", url))) {
            return Optional.empty();
        }
        notes.add(
                given,
                "The endpoint gets another body than from Datris: a JSON array of {id, messageId, data}, with up to 500 records. Have it read that, and refuse with a status other than 2xx.");
        int millis = count(given.get("timeoutMs"));
        int seconds = millis > 0 ? Math.ceilDiv(millis, 1000) : count(given.get("timeoutSeconds"));
        String connector = connectors.named(ConnectorType.HTTP, code, List.of(), settings -> {
            String of = " of the endpoint of " + code;
            if (url.matches("(?s).*[?@$].*")) {
                settings.ask("url", "The address, with its query or login," + of, "");
            } else {
                settings.json.put("url", url);
            }
            if (isSet(given.get("bearerToken"))) {
                settings.json
                        .withObjectProperty("headers")
                        .put("Authorization", "Bearer " + settings.variable("token", "The bearer token" + of, ""));
            }
            if (isSet(given.get("apiKey"))) {
                settings.json
                        .withObjectProperty("headers")
                        .put("x-api-key", settings.variable("x-api-key", "The API key" + of, ""));
            }
            settings.json.put(
                    "timeoutSeconds",
                    seconds == 0 ? USUAL_TIMEOUT_SECONDS : Math.min(seconds, LONGEST_TIMEOUT_SECONDS));
        });
        return destination("endpoint", connector, Json.object(), List.of());
    }

    private List<ObjectNode> dropColumns() {
        List<ObjectNode> steps = new ArrayList<>();
        if (!columns.dropped().isEmpty()) {
            steps.add(step("remove_key", Map.of("keys", columns.dropped())));
        }
        return steps;
    }

    private static Optional<Destination> destination(
            String id, String connector, ObjectNode settings, List<ObjectNode> steps) {
        return Optional.of(
                new Destination(id, Json.object().put("connector", connector).setAll(settings), steps));
    }

    private static void only(Spec given, String supported, String otherwise) {
        text(given).filter(value -> !value.strip().equalsIgnoreCase(supported)).ifPresent(_ -> given.refuse(otherwise));
    }

    private static boolean isValid(Spec given, ConnectorType type, ObjectNode settings) {
        return accepts(
                given, settings.deepCopy().put("connector", "any"), spec -> Target.parse(spec, Map.of("any", type)));
    }

    private static boolean isValidConnector(Spec given, ConnectorType type, ObjectNode settings) {
        return accepts(given, settings.put("type", type.code()), type::readConnector);
    }
}
