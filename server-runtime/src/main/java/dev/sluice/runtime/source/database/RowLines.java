package dev.sluice.runtime.source.database;

import dev.sluice.domain.format.json.JsonFormat;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.Duplicates;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.runtime.source.database.sql.SourceQuery;
import dev.sluice.runtime.source.database.sql.ValueKind;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows as JSON Lines, whose values have their types and need no header. */
final class RowLines {
    /** These win over the pipeline's options and remembered answers, so that nothing is detected or left out. */
    private static final FileOptions OPTIONS = FileOptions.of(JsonFormat.JSON_LINES)
            .with(CommonOptions.ENCODING, "UTF-8")
            .with(CommonOptions.RECORD_PATH, "$")
            .with(CommonOptions.EXACT_VALUES, true)
            .with(CommonOptions.DUPLICATES, Duplicates.LOAD.code());

    private final SourceQuery query;
    private final List<String> names;

    RowLines(SourceQuery query) {
        this.query = query;
        names = query.columns().stream()
                .map(column -> ValueKind.TEXT.json(column.name()))
                .toList();
    }

    FileOptions options() {
        String[] json = query.columns().stream()
                .filter(column -> column.kind() == ValueKind.JSON)
                .map(column -> column.name())
                .toArray(String[]::new);
        return json.length == 0 ? OPTIONS : OPTIONS.with(CommonOptions.JSON_COLUMNS, json);
    }

    String fileName() {
        return (query.table() == null ? "query" : query.table().name().replaceAll("[^\\p{L}\\p{N}_-]", "_")) + ".jsonl";
    }

    byte[] line(List<@Nullable String> cells) {
        var line = new StringBuilder();
        for (int i = 0; i < names.size(); i++) {
            line.append(i == 0 ? '{' : ',')
                    .append(names.get(i))
                    .append(':')
                    .append(query.columns().get(i).kind().json(cells.get(i)));
        }
        return line.append("}\n").toString().getBytes(StandardCharsets.UTF_8);
    }
}
