package dev.sluice.runtime.cli.terminal;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Lays rows out in columns. */
public final class TextTable {
    private static final String GAP = "  ";
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);

    private TextTable() {}

    public static List<String> lines(List<String> headings, List<? extends List<? extends @Nullable Object>> rows) {
        int[] widths = headings.stream().mapToInt(TextTable::width).toArray();
        boolean[] numeric = new boolean[widths.length];
        List<List<String>> texts = new ArrayList<>(List.of(headings));
        for (List<? extends @Nullable Object> row : rows) {
            List<String> cells = new ArrayList<>();
            for (int column = 0; column < widths.length; column++) {
                cells.add(text(row.get(column)));
                widths[column] = Math.max(widths[column], width(cells.getLast()));
                numeric[column] |= row.get(column) instanceof Number;
            }
            texts.add(cells);
        }
        return texts.stream().map(cells -> line(cells, widths, numeric)).toList();
    }

    private static String line(List<String> cells, int[] widths, boolean[] numeric) {
        StringJoiner line = new StringJoiner(GAP);
        for (int column = 0; column < widths.length; column++) {
            String cell = cells.get(column);
            String padding = " ".repeat(widths[column] - width(cell));
            line.add(numeric[column] ? padding + cell : cell + padding);
        }
        return line.toString().stripTrailing();
    }

    private static String text(@Nullable Object cell) {
        return switch (cell) {
            case null -> "";
            case Integer number -> String.format(Locale.ROOT, "%,d", number);
            case Long number -> String.format(Locale.ROOT, "%,d", number);
            case Instant time -> TIME.format(time.atZone(ZoneId.systemDefault()));
            default -> Terminal.printable(cell.toString());
        };
    }

    private static int width(String text) {
        return text.codePoints()
                .map(point -> switch (Character.UnicodeScript.of(point)) {
                    case HAN, HIRAGANA, KATAKANA, HANGUL -> 2;
                    case INHERITED -> 0;
                    default -> 1;
                })
                .sum();
    }
}
