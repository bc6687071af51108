package dev.sluice.desktop.feature.files.undo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.domain.api.UndoApi.Action;
import dev.sluice.domain.api.UndoApi.Row;
import dev.sluice.domain.model.record.Values;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows that an undo touches or keeps, as the columns and cells of a table.
 *
 * @param fields the first field, which mostly names the row, then those that change, and then the rest
 */
record UndoRows(List<Row> rows, List<String> fields) {
    private static final int LONGEST_CELL = 200;
    private static final int FIRST_OF_EACH = 2;

    /** {@code restored} is null unless the undo gives the cell another value. */
    record Cell(String now, @Nullable String restored) {}

    /** A few rows of each action first, so that all that would happen can be seen without scrolling. */
    static List<Row> variedFirst(List<Row> rows) {
        Map<Action, Integer> seen = new EnumMap<>(Action.class);
        List<Row> first = new ArrayList<>();
        List<Row> rest = new ArrayList<>();
        rows.forEach(row -> (seen.merge(row.action(), 1, Integer::sum) <= FIRST_OF_EACH ? first : rest).add(row));
        first.addAll(rest);
        return first;
    }

    static UndoRows of(List<Row> rows) {
        List<String> all = Columns.fieldsOf(rows.stream()
                .flatMap(row -> Stream.concat(Stream.of(row.now()), Stream.ofNullable(row.earlier())))
                .toList());
        Stream<String> changing = all.stream()
                .filter(field -> rows.stream().anyMatch(row -> cell(row, field).restored() != null));
        return new UndoRows(
                rows,
                Stream.concat(Stream.concat(all.stream().limit(1), changing), all.stream())
                        .distinct()
                        .toList());
    }

    /** A change of type is not a change of value. */
    static Cell cell(Row row, String field) {
        JsonNode now = row.now().path(field);
        JsonNode earlier = row.action() == Action.RESTORED && row.earlier() != null
                ? row.earlier().path(field)
                : now;
        boolean same = whole(now).equals(whole(earlier)) || Values.equal(now, earlier);
        return new Cell(shortened(now), same ? null : shortened(earlier));
    }

    private static String whole(JsonNode value) {
        return value.isMissingNode() || value.isNull() ? "" : Values.text(value);
    }

    private static String shortened(JsonNode value) {
        return Values.truncate(whole(value), LONGEST_CELL).replace('\n', ' ');
    }
}
