package dev.sluice.runtime.target.postgres.sql;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text format of {@code COPY}. */
public final class CopyText {
    private static final int USUAL_CELL_LENGTH = 16;
    private static final String NULL = "\\N";

    private CopyText() {}

    public static byte[] write(List<List<@Nullable String>> rows) {
        var text = new StringBuilder(rows.size() * rows.getFirst().size() * USUAL_CELL_LENGTH);
        for (List<@Nullable String> row : rows) {
            for (String cell : row) {
                text.append(cell == null ? NULL : escape(cell)).append('\t');
            }
            text.setCharAt(text.length() - 1, '\n');
        }
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    /** Reads what {@link #write} wrote. */
    public static Stream<List<@Nullable String>> read(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8).lines().map(CopyText::cells);
    }

    /** Reads one line, without its end, as the server or {@link #write} wrote it. */
    public static List<@Nullable String> cells(String line) {
        List<@Nullable String> cells = new ArrayList<>();
        for (String cell : line.split("\t", -1)) {
            cells.add(cell.equals(NULL) ? null : cell.indexOf('\\') < 0 ? cell : unescape(cell));
        }
        return cells;
    }

    /** Java has all of the server's escapes but the one for a vertical tab. */
    private static String unescape(String cell) {
        return cell.replace("\\\\", "\\134").replace("\\v", "\\013").translateEscapes();
    }

    private static String escape(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (cell.charAt(i) < ' ' || cell.charAt(i) == '\\') {
                return cell.replace("\\", "\\\\")
                        .replace("\t", "\\t")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r");
            }
        }
        return cell;
    }
}
