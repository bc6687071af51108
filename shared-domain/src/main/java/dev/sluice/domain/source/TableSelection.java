package dev.sluice.domain.source;

import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.schedule.Durations;
import dev.sluice.domain.target.Setting;
import dev.sluice.domain.target.Setting.Input;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a source takes from a database. It has a {@code table} or a {@code query}.
 *
 * @param cursor the column that rises as rows are added or changed; null to take all rows each time
 * @param keyFields the columns that tell rows apart
 * @param overlap how long a row may take to commit, and still be found
 */
public record TableSelection(
        @Nullable String table,
        @Nullable String query,
        @Nullable String cursor,
        List<String> keyFields,
        Duration overlap)
        implements PipelineSource.Options {
    static final List<Setting> SETTINGS = List.of(
            Setting.optional("table", "Table", Input.TEXT, "orders, or shop.orders"),
            Setting.optional("query", "Query", Input.LONG_TEXT, "In place of a table"),
            Setting.optional("cursor", "Cursor column", Input.TEXT, "None: all rows each time"),
            Setting.optional("keyFields", "Key columns", Input.KEYS, "The table's primary key"),
            Setting.optional("overlap", "Wait for late rows", Input.TEXT, "10m"));

    static TableSelection parse(Spec spec) {
        if (spec.get("table").isPresent() == spec.get("query").isPresent()) {
            spec.get("table").refuse("Give either a table or a query.");
        }
        return new TableSelection(
                spec.get("table").optionalText().orElse(null),
                spec.get("query").optionalText().orElse(null),
                spec.get("cursor").optionalText().orElse(null),
                spec.get("keyFields").items().stream()
                        .map(Spec::text)
                        .distinct()
                        .toList(),
                Durations.parse(spec, "overlap", Duration.ZERO, Duration.ofMinutes(10)));
    }
}
