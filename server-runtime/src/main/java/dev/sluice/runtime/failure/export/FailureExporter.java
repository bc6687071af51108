package dev.sluice.runtime.failure.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.sluice.domain.api.FailureApi.Export;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.StoredLog;
import dev.sluice.runtime.failure.query.FailureFinder;
import dev.sluice.runtime.failure.query.FailureQuery;
import dev.sluice.runtime.failure.query.FailureScopes;
import dev.sluice.runtime.platform.web.Routes.Download;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.ArrayUtils;

/** Streams a selection out of the bucket, holding only a few logs at a time. */
public record FailureExporter(FailureScopes scopes, FailureFinder finder, LogBucket bucket) {

    private record LoadedFailure(IndexedFailure failure, StoredLog log) {}

    public Download of(FailureQuery query, Export export) {
        long limit = Objects.requireNonNullElse(export.limit(), Long.MAX_VALUE);
        if (limit < 1) {
            throw ApiException.invalid("limit must be 1 or more. Leave it out to export all.");
        }
        return switch (export.format()) {
            case JSONL ->
                new Download(
                        "application/x-ndjson",
                        out -> finder.scanAll(
                                query, limit, part -> read(query, part).forEach(read -> writeLine(out, line(read)))));
            case CSV -> new Download("text/csv; charset=utf-8", out -> csv(query, limit, out));
        };
    }

    private Stream<LoadedFailure> read(FailureQuery query, List<IndexedFailure> part) {
        return LogBucket.inParallel(
                part,
                failure -> new LoadedFailure(failure, bucket.read(failure.log()).hiding(query.sensitive())));
    }

    private static ObjectNode line(LoadedFailure read) {
        IndexedFailure failure = read.failure();
        ObjectNode line = switch (read.log()) {
            case StoredLog.Found found -> found.json();
            case StoredLog.Unusable unusable -> {
                ObjectNode known = Json.object()
                        .put("timestamp", failure.log().at().toString())
                        .put("messageId", failure.messageId());
                known.putObject("error")
                        .put("message", failure.log().message())
                        .put("type", failure.cause().errorType())
                        .put("description", unusable.explanation());
                yield known;
            }
        };
        line.put("id", failure.id())
                .put("status", failure.status().code())
                .put("objectKey", failure.log().key());
        return failure.standing().note() == null
                ? line
                : line.put("note", failure.standing().note());
    }

    /** The header must name every record's fields, so the rows are spooled to a file until all have been read. */
    private void csv(FailureQuery query, long limit, OutputStream out) throws IOException {
        Set<String> columns = new LinkedHashSet<>(List.of(ExportCells.FAILURE_ID));
        Path spoolFile = Files.createTempFile("sluice-export", ".jsonl");
        try (SeekableByteChannel rows = Files.newByteChannel(
                spoolFile, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE)) {
            OutputStream spool = Channels.newOutputStream(rows);
            finder.scanAll(
                    query,
                    limit,
                    part -> read(query, finder.oneForEachRecord(query, part))
                            .map(FailureExporter::row)
                            .forEach(row -> {
                                row.fieldNames().forEachRemaining(columns::add);
                                writeLine(spool, row);
                            }));
            // A file that lacks a required column is refused as a whole, and there must be somewhere to type the value.
            scopes.pipeline(query.scope()).stream()
                    .flatMap(live -> live.pipeline().schema().fields().stream())
                    .filter(Field::required)
                    .forEach(field -> columns.add(ExportCells.header(field.key().firstName())));
            columns.remove(ExportCells.ERROR);
            columns.add(ExportCells.ERROR);
            writeCsv(
                    List.copyOf(columns),
                    new BufferedReader(Channels.newReader(rows.position(0), StandardCharsets.UTF_8)),
                    out);
        }
    }

    private static ObjectNode row(LoadedFailure read) {
        ObjectNode row =
                Json.object().put(ExportCells.FAILURE_ID, read.failure().id());
        switch (read.log()) {
            case StoredLog.Unusable unusable -> row.put(ExportCells.ERROR, ExportCells.safe(unusable.explanation()));
            case StoredLog.Found found -> {
                FailureLog log = found.log();
                if (log.originalInput().isObject()) {
                    log.originalInput()
                            .forEachEntry((name, value) -> row.put(ExportCells.header(name), ExportCells.of(value)));
                } else {
                    row.put(ExportCells.ROW_TEXT, ExportCells.of(log.originalInput()));
                }
                row.put(ExportCells.ERROR, ExportCells.safe(log.error().description()));
            }
        }
        return row;
    }

    private static void writeCsv(List<String> columns, BufferedReader rows, OutputStream out) throws IOException {
        CsvWriter csv = startCsv(columns, out);
        for (String line = rows.readLine(); line != null; line = rows.readLine()) {
            JsonNode row = Json.read(line, JsonNode.class);
            csv.writeRecord(
                    columns.stream().map(column -> row.path(column).asText("")).toList());
        }
        csv.flush();
    }

    /** Writes the header, whose first column is the id. */
    static CsvWriter startCsv(List<String> columns, OutputStream out) throws IOException {
        Writer text = new OutputStreamWriter(out, StandardCharsets.UTF_8);
        // Without a byte order mark, Excel reads UTF-8 as Windows-1252.
        text.write('\uFEFF');
        // Quotes keep spaces, and keep a spreadsheet that splits on semicolons from finding a formula inside a cell.
        CsvWriter csv =
                CsvWriter.builder().quoteStrategy(QuoteStrategies.NON_EMPTY).build(text);
        text.write(ExportCells.FAILURE_ID + ",");
        csv.writeRecord(columns.subList(1, columns.size()));
        return csv;
    }

    private static void writeLine(OutputStream out, ObjectNode json) {
        byte[] line = ArrayUtils.add(Json.bytes(json), (byte) '\n');
        Uncheck.run(() -> out.write(line));
    }
}
