package dev.sluice.runtime.failure.export;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.repair.ReportApi;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.format.columns.ColumnNames;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.StoredLog;
import dev.sluice.runtime.failure.query.FailureFinder;
import dev.sluice.runtime.failure.query.FailureQuery;
import dev.sluice.runtime.platform.web.Routes;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The open failures of one run, in file order and in its sender's terms. An instance writes one report. */
public final class SenderReport {
    private final RunApi.Receipt run;
    private final Function<FailureLog.Source, List<String>> headerAsSent;
    private final Map<List<String>, Map<String, String>> spellings = new HashMap<>();
    private final Map<List<String>, Integer> ranks = new HashMap<>();
    private final Map<List<String>, Integer> partNumbers = new HashMap<>();
    private final List<Part> parts = new ArrayList<>();

    /** A file, or a sheet of one. {@code rank} is the file's place in the run, and sheets follow the times of their failures. */
    private record Part(int rank, Instant failedAt, String label) {}

    /** {@code headerAsSent} gives the names of a file's columns as it spells them, or none. */
    public SenderReport(
            RunApi.Receipt run, List<RunApi.Line> files, Function<FailureLog.Source, List<String>> headerAsSent) {
        this.run = run;
        this.headerAsSent = headerAsSent;
        files.forEach(line ->
                ranks.putIfAbsent(List.of(line.file(), Objects.toString(line.entry(), "")), ranks.size()));
    }

    /** Refuses more rows than the format holds. The logs are read when the reply is written. */
    public Routes.Download download(
            FailureFinder finder, LogBucket bucket, FailureQuery query, ReportApi.Format format) {
        boolean workbook = format == ReportApi.Format.XLSX;
        if (workbook && run.open() >= WorkbookWriter.MOST_ROWS) {
            throw ApiException.invalid(
                    "The run has more than 1,048,575 open failures, which is all that a sheet holds. Choose the format csv.");
        }
        return new Routes.Download(workbook ? WorkbookWriter.CONTENT_TYPE : "text/csv; charset=utf-8", out -> {
            try (var rows = new ReportRows()) {
                finder.scanAll(
                        query,
                        Long.MAX_VALUE,
                        part -> LogBucket.inParallel(
                                        finder.oneForEachRecord(query, part),
                                        failure -> Map.entry(
                                                failure,
                                                bucket.read(failure.log()).hiding(query.sensitive())))
                                .forEachOrdered(read -> Uncheck.run(() -> add(rows, read.getKey(), read.getValue()))));
                rows.sort(Comparator.comparing(
                        parts::get,
                        Comparator.comparingInt(Part::rank)
                                .thenComparing(Part::failedAt)
                                .thenComparing(Part::label)));
                if (!workbook) {
                    new ReportWriter(run, rows).csv(out);
                } else if (rows.layouts().stream()
                        .anyMatch(layout -> ReportRows.columns(List.of(layout)).size() > WorkbookWriter.MOST_COLUMNS)) {
                    throw ApiException.invalid(
                            "The report has more than 16,384 columns, which is all that a sheet holds. Choose the format csv.");
                } else {
                    new ReportWriter(run, rows).workbook(out);
                }
            }
        });
    }

    private void add(ReportRows rows, IndexedFailure failure, StoredLog stored) throws IOException {
        FailureLog log = stored instanceof StoredLog.Found found ? found.log() : null;
        FailureLog.Context context = log == null ? null : log.context();
        FailureLog.Source source = context == null ? null : context.source();
        int part =
                partNumber(failure, context == null ? null : context.metadata().sheet());
        long line = Objects.requireNonNullElse(failure.origin().line(), 0L);
        ObjectNode cells = Json.object()
                .put(ExportCells.FAILURE_ID, failure.id())
                .put(ExportCells.FILE, parts.get(part).label())
                .put(ExportCells.LINE, line);
        List<String> wrong = new ArrayList<>();
        Set<String> causes = new LinkedHashSet<>();
        if (log == null || source == null) {
            causes.add("The row's details are no longer kept");
        } else {
            Map<String, String> spelling = spellings.computeIfAbsent(source.header(), _ -> spelling(source));
            Map<String, FieldKey> columns = new LinkedHashMap<>();
            ReportColumns.of(log, log.originalInput())
                    .forEach((header, key) -> columns.put(spelling.getOrDefault(header, header), key));
            columns.forEach((header, key) -> cells.set(header, key.read(log.originalInput())));
            if (!log.originalInput().isObject()) {
                cells.set(ExportCells.ROW_AS_SENT, log.originalInput());
                wrong.add(ExportCells.ROW_AS_SENT);
            }
            for (Problem problem : SenderWording.problems(log)) {
                List<String> marked = ReportColumns.key(problem.field()).stream()
                        .flatMap(key -> columns.entrySet().stream()
                                .filter(column -> key.startsWith(column.getValue())
                                        || column.getValue().startsWith(key)))
                        .map(Map.Entry::getKey)
                        .toList();
                wrong.addAll(log.originalInput().isObject() ? marked : List.of());
                causes.add(SenderWording.of(problem, marked.size() == 1 ? ExportCells.field(marked.getFirst()) : null));
            }
        }
        cells.put(ExportCells.WHAT_IS_WRONG, String.join("\n", causes));
        rows.add(source == null ? List.of() : source.header(), part, line, new ReportRows.Row(cells, wrong), causes);
    }

    /** By header, the file's own spelling of a column that was read in the schema's. */
    private Map<String, String> spelling(FailureLog.Source source) {
        Map<String, String> spelling = new HashMap<>();
        List<String> sent = source.header().isEmpty() ? List.of() : headerAsSent.apply(source);
        for (int i = 0; i < Math.min(sent.size(), source.header().size()); i++) {
            String name = source.header().get(i);
            if (ColumnNames.normalized(sent.get(i)).equals(ColumnNames.normalized(name))
                    && ExportCells.header(sent.get(i)).equals(sent.get(i))
                    && !source.header().contains(sent.get(i))) {
                spelling.put(name, sent.get(i));
            }
        }
        return spelling;
    }

    private int partNumber(IndexedFailure failure, @Nullable String sheet) {
        IndexedFailure.Origin origin = failure.origin();
        List<String> file = List.of(Objects.toString(origin.file(), ""), Objects.toString(origin.entry(), ""));
        int number = partNumbers.computeIfAbsent(
                List.of(file.getFirst(), file.getLast(), Objects.toString(sheet, "")), _ -> parts.size());
        String label = Objects.toString(origin.entry() == null ? origin.name() : origin.entry(), run.name());
        var part = new Part(
                ranks.getOrDefault(file, Integer.MAX_VALUE),
                failure.log().at(),
                sheet == null ? label : label + ", sheet " + sheet);
        // Failures come newest first, so the last one gives the earliest time.
        if (number == parts.size()) {
            parts.add(part);
        } else {
            parts.set(number, part);
        }
        return number;
    }
}
