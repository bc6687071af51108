package dev.sluice.runtime.target.postgres.sql;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The values of one row as the server writes them, in the order of a {@link RowFormat}. Its text is that of a record,
 * such as {@code (1,"a b",)}, and is a stored format. It is read only when a value is asked for. Not thread-safe.
 */
public final class RowImage {
    /** In place of a value: the column was added later. No value has a NUL, and the server quotes every backslash. */
    public static final String UNKNOWN = "\0U";

    /** In place of a value: whatever the column's default gives. */
    public static final String DEFAULT = "\0D";

    private @Nullable String text;
    private @Nullable List<@Nullable String> cells;

    public RowImage(String text) {
        this.text = text;
    }

    public RowImage(List<@Nullable String> cells) {
        this.cells = cells;
    }

    public List<@Nullable String> cells() {
        if (cells == null) {
            cells = parse(text());
        }
        return cells;
    }

    public String text() {
        if (text == null) {
            text = cells().stream().map(RowImage::quote).collect(Collectors.joining(",", "(", ")"));
        }
        return text;
    }

    /** The positions at which both images have a value, and not the same. */
    public BitSet differences(RowImage other) {
        var positions = new BitSet();
        if (text == null || !text.equals(other.text)) {
            for (int i = 0; i < cells().size(); i++) {
                String mine = cells().get(i);
                String theirs = other.cells().get(i);
                positions.set(i, !Objects.equals(mine, theirs) && !UNKNOWN.equals(mine) && !UNKNOWN.equals(theirs));
            }
        }
        return positions;
    }

    /** A copy that takes its unknown values from {@code other}. */
    public RowImage completedBy(RowImage other) {
        if (text != null && !text.contains("\\U")) {
            return this;
        }
        List<@Nullable String> merged = new ArrayList<>(cells());
        for (int i = 0; i < merged.size(); i++) {
            if (UNKNOWN.equals(merged.get(i))) {
                merged.set(i, other.cells().get(i));
            }
        }
        return new RowImage(merged);
    }

    private static String quote(@Nullable String cell) {
        if (cell == null) {
            return "";
        }
        return cell.startsWith("\0")
                ? cell.replace('\0', '\\')
                : '"' + cell.replace("\\", "\\\\").replace("\"", "\"\"") + '"';
    }

    private static List<@Nullable String> parse(String text) {
        List<@Nullable String> cells = new ArrayList<>();
        for (int at = 1; at < text.length(); at++) {
            if (text.charAt(at) == '"') {
                var cell = new StringBuilder();
                for (at++; text.charAt(at) != '"' || text.charAt(at + 1) == '"'; at++) {
                    cell.append(text.charAt(text.charAt(at) == '"' || text.charAt(at) == '\\' ? ++at : at));
                }
                at++;
                cells.add(cell.toString());
            } else {
                int comma = text.indexOf(',', at);
                int end = comma < 0 ? text.length() - 1 : comma;
                cells.add(end == at ? null : text.substring(at, end).replace('\\', '\0'));
                at = end;
            }
        }
        return cells;
    }
}
