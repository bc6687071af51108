package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.ui.examples.ExampleRow;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.repair.SuggestionApi;
import dev.sluice.domain.api.repair.SuggestionApi.FailedRow;
import dev.sluice.domain.api.repair.SuggestionApi.Rows;
import dev.sluice.domain.api.repair.SuggestionApi.RowsRequest;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.record.FieldKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The failed records that the grid shows, by their failures' ids.
 *
 * @param complete whether the selection has no others that can be read
 */
record RowSample(Map<String, FailedRow> rows, Set<FieldKey> numbers, Set<FieldKey> hidden, boolean complete) {
    private static final int NEWEST = 500;
    private static final int CAUSES = 15;
    private static final int OF_EACH_CAUSE = 20;

    /** The newest records, and some of each cause, so that a rare one can be corrected too. Blocks. */
    static RowSample load(AdminApi api, Selection selection, JsonNode repair) {
        Rows newest = api.call(SuggestionApi.ROWS, new RowsRequest(selection, repair, NEWEST));
        List<Rows> parts = new ArrayList<>(List.of(newest));
        if (!newest.complete() && selection.cause() == null) {
            api.call(FailureApi.CAUSES, selection).causes().stream()
                    .limit(CAUSES)
                    .map(cause -> new RowsRequest(selection.withCause(cause.id()), repair, OF_EACH_CAUSE))
                    .forEach(request -> parts.add(api.call(SuggestionApi.ROWS, request)));
        }
        return of(Map.of(), parts, newest.complete());
    }

    /** The same records after another repair. One that is no longer open stays as it was. Blocks. */
    RowSample after(AdminApi api, Selection selection, JsonNode repair) {
        Selection same = Selection.of(selection.pipeline()).withIds(List.copyOf(rows.keySet()));
        return of(
                rows,
                List.of(api.call(SuggestionApi.ROWS, new RowsRequest(same, repair, FailureApi.MAX_PAGE))),
                complete);
    }

    /** In the order of their files. */
    List<ExampleRow> forGrid() {
        boolean oneFile = rows.values().stream().map(FailedRow::file).distinct().count() == 1;
        return rows.values().stream()
                .sorted(Comparator.<FailedRow, String>comparing(row -> Objects.toString(row.file(), ""))
                        .thenComparingLong(row -> Objects.requireNonNullElse(row.line(), 0L)))
                .map(row -> new ExampleRow(
                        row.failureId(),
                        row.file() == null
                                ? FailureLabels.shortId(row.messageId())
                                : (oneFile ? "" : row.file() + ":") + row.line(),
                        (ObjectNode) row.before(),
                        (ObjectNode) row.after(),
                        row.problems().entrySet().stream()
                                .collect(Collectors.toMap(
                                        problem -> FieldKey.parse(problem.getKey()),
                                        Map.Entry::getValue,
                                        (first, _) -> first,
                                        LinkedHashMap::new))))
                .toList();
    }

    private static RowSample of(Map<String, FailedRow> earlier, List<Rows> parts, boolean complete) {
        Map<String, FailedRow> byRecord = new LinkedHashMap<>();
        earlier.values().forEach(row -> byRecord.put(row.messageId(), row));
        parts.forEach(part -> part.rows().forEach(row -> byRecord.put(row.messageId(), row)));
        Map<String, FailedRow> rows = new LinkedHashMap<>();
        byRecord.values().forEach(row -> rows.put(row.failureId(), row));
        return new RowSample(
                rows,
                keys(parts.stream().flatMap(part -> part.numbers().stream()).toList()),
                keys(parts.stream().flatMap(part -> part.hidden().stream()).toList()),
                complete);
    }

    private static Set<FieldKey> keys(List<String> texts) {
        return texts.stream().map(FieldKey::parse).collect(Collectors.toSet());
    }
}
