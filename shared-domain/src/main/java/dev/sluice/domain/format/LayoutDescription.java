package dev.sluice.domain.format;

import dev.sluice.domain.format.spi.FileFormat;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.DateOrder;
import dev.sluice.domain.model.schema.DecimalMark;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Puts a {@link FileLayout} into words, leaving out what is as everybody expects. */
final class LayoutDescription {
    private static final Map<String, String> DELIMITERS =
            Map.of(",", "commas", ";", "semicolons", "\t", "tabs", "|", "pipes");
    private static final Map<String, String> FORMATS = Map.of(
            DecimalMark.COMMA.code(), "decimal comma",
            DateOrder.DMY.code(), "day first",
            DateOrder.MDY.code(), "month first",
            DateOrder.YMD.code(), "year first");

    private LayoutDescription() {}

    static String of(FileLayout layout) {
        FileOptions dialect = layout.dialect();
        FileFormat format = Objects.requireNonNullElse(dialect.format(), FileFormat.CSV);
        List<String> parts = new ArrayList<>();
        parts.add(
                switch (format) {
                    case CSV, TSV, JSON, XML -> format.name();
                    case JSONL -> "JSON Lines";
                    case XLSX -> "Excel";
                });
        if (format == FileFormat.XLSX) {
            parts.add("sheet \"" + dialect.sheet() + "\"");
        } else {
            parts.add(Objects.requireNonNullElse(dialect.encoding(), "UTF-8 or windows-1252"));
        }
        String delimiter = dialect.delimiter();
        if (delimiter != null) {
            parts.add(
                    layout.header().size() == 1
                            ? "one column"
                            : "separated by " + DELIMITERS.getOrDefault(delimiter, "\"" + delimiter + "\""));
        }
        String quote = dialect.quote();
        if (quote != null && !quote.equals("\"")) {
            parts.add(quote.equals(FileOptions.NO_QUOTE) ? "no quotes" : "quoted with " + quote);
        }
        if (FileOptions.BACKSLASH.equals(dialect.escape())) {
            parts.add("backslash escapes");
        }
        if (Objects.requireNonNullElse(dialect.trim(), false)) {
            parts.add("cells trimmed");
        }
        int header = Objects.requireNonNullElse(dialect.headerRow(), 1);
        if (header != 1) {
            parts.add(
                    header == 0
                            ? "no header"
                            : "header " + (format == FileFormat.XLSX ? "in row " : "on line ") + header);
        }
        if (dialect.recordPath() != null && !dialect.recordPath().equals("$")) {
            parts.add("records at " + dialect.recordPath());
        }
        layout.formats().entrySet().stream()
                .filter(column -> FORMATS.containsKey(column.getValue()))
                .collect(Collectors.groupingBy(
                        Map.Entry::getValue, TreeMap::new, Collectors.mapping(Map.Entry::getKey, Collectors.toList())))
                .forEach((code, fields) -> parts.add(FORMATS.get(code) + " in " + listed(fields)));
        if (!layout.unreadParts().isEmpty()) {
            parts.add("not read: " + listed(layout.unreadParts()));
        }
        return String.join(", ", parts);
    }

    private static String listed(List<String> names) {
        return Values.truncate(String.join(" and ", names), 120);
    }
}
