package dev.sluice.runtime.target.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.target.Destination;
import dev.sluice.runtime.target.Destination.Shape;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.GetObjectArgs;
import io.minio.ListObjectsArgs;
import io.minio.Result;
import io.minio.messages.Item;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads all objects of a folder back: CSV and Parquet as one dataset with DuckDB, and JSON Lines with a JSON parser.
 *
 * @param root what the connector puts before a target's prefix
 */
record ObjectReader(TestRuntime runtime, String root, Path downloads) {
    /** Each place is a folder in {@code parent}. */
    Destination destination(String format, String parent) {
        ChronoUnit finest = format.equals("parquet") ? ChronoUnit.MICROS : ChronoUnit.NANOS;
        Shape shape = switch (format) {
            case "csv" -> Shape.CSV;
            case "parquet" -> Shape.COLUMNS;
            default -> Shape.DOCUMENTS;
        };
        return new Destination(
                format,
                shape,
                Destination.Keys.NONE,
                finest,
                finest,
                name -> new Destination.Place(
                        "{\"prefix\": \"%s/\", \"format\": \"%s\"}".formatted(parent + name, format),
                        () -> read(format, parent + name + "/")));
    }

    /** Copies the objects under {@code prefix} to a new folder, with their own folders. */
    Path download(String prefix) throws Exception {
        Path folder = Files.createTempDirectory(downloads, "objects");
        String bucket = runtime.credentials().s3().dataBucket();
        for (Result<Item> item : runtime.minio()
                .listObjects(ListObjectsArgs.builder()
                        .bucket(bucket)
                        .prefix(root + prefix)
                        .recursive(true)
                        .build())) {
            String key = item.get().objectName();
            Path file = folder.resolve(key.substring((root + prefix).length()));
            Files.createDirectories(file.getParent());
            try (InputStream in = runtime.minio()
                    .getObject(
                            GetObjectArgs.builder().bucket(bucket).object(key).build())) {
                Files.copy(in, file);
            }
        }
        return folder;
    }

    static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** For each object, its columns as DuckDB names them and their types. */
    static List<String> layouts(Path folder) throws Exception {
        List<String> layouts = new ArrayList<>();
        for (Path file : files(folder)) {
            String reader = file.toString().endsWith(".csv")
                    ? "read_csv('%s', header = true, all_varchar = true,"
                    : "read_parquet('%s',";
            layouts.add(rows("(DESCRIBE FROM " + reader.formatted(file) + " hive_partitioning = false))").stream()
                    .map(column -> column.path("column_name").asText() + " "
                            + column.path("column_type").asText())
                    .collect(Collectors.joining(", ")));
        }
        return layouts;
    }

    private List<JsonNode> read(String format, String prefix) throws Exception {
        Path folder = download(prefix);
        List<JsonNode> lines = new ArrayList<>();
        for (Path file : format.equals("jsonl") ? files(folder) : List.<Path>of()) {
            Files.readAllLines(file).forEach(line -> lines.add(Json.read(line, JsonNode.class)));
        }
        return switch (files(folder).isEmpty() ? "none" : format) {
            case "csv" ->
                rows("read_csv('" + folder + "/*', header = true, delim = ',', quote = '\"', escape = '\"',"
                        + " all_varchar = true, allow_quoted_nulls = false)");
            case "parquet" -> rows("read_parquet('" + folder + "/*')");
            default -> lines;
        };
    }

    /** DuckDB writes each value as text, because JDBC's own date classes change days before 1582. */
    static List<JsonNode> rows(String dataset) throws SQLException {
        try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckdb.createStatement()) {
            statement.execute("SET TimeZone = 'UTC'");
            List<String> types = new ArrayList<>();
            try (ResultSet columns = statement.executeQuery("DESCRIBE SELECT * FROM " + dataset)) {
                while (columns.next()) {
                    types.add(columns.getString("column_type"));
                }
            }
            List<JsonNode> records = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery("SELECT COLUMNS(*)::VARCHAR FROM " + dataset)) {
                while (rows.next()) {
                    ObjectNode record = Json.object();
                    for (int i = 1; i <= types.size(); i++) {
                        String text = rows.getString(i);
                        if (text != null) {
                            record.set(
                                    rows.getMetaData().getColumnName(i),
                                    types.get(i - 1).equals("JSON")
                                            ? Json.read(text, JsonNode.class)
                                            : record.textNode(text));
                        }
                    }
                    records.add(record);
                }
            }
            return records;
        }
    }
}
