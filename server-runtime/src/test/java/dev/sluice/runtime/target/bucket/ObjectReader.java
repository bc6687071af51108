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
import java.util.UUID;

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
                        () -> read(format, root + parent + name + "/")));
    }

    private List<JsonNode> read(String format, String prefix) throws Exception {
        Path folder = Files.createTempDirectory(downloads, format);
        String bucket = runtime.credentials().s3().dataBucket();
        List<JsonNode> lines = new ArrayList<>();
        for (Result<Item> item : runtime.minio()
                .listObjects(ListObjectsArgs.builder()
                        .bucket(bucket)
                        .prefix(prefix)
                        .recursive(true)
                        .build())) {
            Path file = folder.resolve(UUID.randomUUID().toString());
            try (InputStream in = runtime.minio()
                    .getObject(GetObjectArgs.builder()
                            .bucket(bucket)
                            .object(item.get().objectName())
                            .build())) {
                Files.copy(in, file);
            }
            if (format.equals("jsonl")) {
                Files.readAllLines(file).forEach(line -> lines.add(Json.read(line, JsonNode.class)));
            }
        }
        return switch (format) {
            case "csv" ->
                rows("read_csv('" + folder + "/*', header = true, delim = ',', quote = '\"', escape = '\"',"
                        + " all_varchar = true, allow_quoted_nulls = false, union_by_name = true)");
            case "parquet" -> rows("read_parquet('" + folder + "/*', union_by_name = true)");
            default -> lines;
        };
    }

    /** DuckDB writes each value as text, because JDBC's own date classes change days before 1582. */
    private static List<JsonNode> rows(String dataset) throws SQLException {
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
