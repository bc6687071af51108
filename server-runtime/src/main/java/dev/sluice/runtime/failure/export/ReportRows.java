package dev.sluice.runtime.failure.export;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Values;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;

/**
 * The rows of one report. They arrive in any order and wait in a temporary file, so that memory holds only each one's
 * position. Not thread-safe.
 */
final class ReportRows implements Closeable {
    private static final int MOST_CAUSES = 1000;
    private static final int MOST_LAYOUTS = 100;

    private final FileChannel spool;
    private final Map<List<String>, Layout> layouts = new HashMap<>();
    private final Map<String, Long> causes = new HashMap<>();
    private final List<Position> positions = new ArrayList<>();

    /** {@code cells} are by header, and {@code wrong} are the headers of those to mark. */
    record Row(ObjectNode cells, List<String> wrong) {}

    /** The rows of files with the same header. */
    static final class Layout {
        /** By header, the length of its longest value. */
        private final Map<String, Integer> columns = new LinkedHashMap<>();

        int longest(String column) {
            return columns.getOrDefault(column, 0);
        }
    }

    private record Position(Layout layout, int file, long line, long offset, int length) {}

    ReportRows() throws IOException {
        spool = FileChannel.open(
                Files.createTempFile("sluice-report", ".json"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    /** {@code file} is a number for the row's file or sheet, which {@link #sort} puts in order. */
    void add(List<String> header, int file, long line, Row row, Collection<String> rowCauses) throws IOException {
        Layout layout = layouts.computeIfAbsent(
                layouts.size() < MOST_LAYOUTS || layouts.containsKey(header) ? header : List.of(), _ -> new Layout());
        row.cells()
                .forEachEntry((column, value) ->
                        layout.columns.merge(column, Values.plainText(value).length(), Math::max));
        byte[] bytes = Json.bytes(row);
        positions.add(new Position(layout, file, line, spool.position(), bytes.length));
        Channels.newOutputStream(spool).write(bytes);
        rowCauses.forEach(cause -> causes.merge(
                causes.size() < MOST_CAUSES || causes.containsKey(cause) ? cause : "Other problems", 1L, Long::sum));
    }

    void sort(Comparator<Integer> files) {
        positions.sort(Comparator.comparing(Position::file, files).thenComparingLong(Position::line));
    }

    int size() {
        return positions.size();
    }

    /** With their counts of rows, the largest first. */
    List<Map.Entry<String, Long>> causes() {
        return causes.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .toList();
    }

    /** In the order of their first rows. */
    List<Layout> layouts() {
        return positions.stream().map(Position::layout).distinct().toList();
    }

    /** The report's own columns come first, except the text of unreadable rows. */
    static List<String> columns(List<Layout> of) {
        return Stream.concat(
                        Stream.of(
                                ExportCells.FAILURE_ID, ExportCells.FILE, ExportCells.LINE, ExportCells.WHAT_IS_WRONG),
                        of.stream().flatMap(layout -> layout.columns.keySet().stream()))
                .distinct()
                .sorted(Comparator.comparing(ExportCells.ROW_AS_SENT::equals))
                .toList();
    }

    void forEach(List<Layout> of, IOConsumer<Row> action) throws IOException {
        for (Position position : positions) {
            if (of.contains(position.layout())) {
                byte[] bytes = Channels.newInputStream(spool.position(position.offset()))
                        .readNBytes(position.length());
                action.accept(Json.read(new String(bytes, StandardCharsets.UTF_8), Row.class));
            }
        }
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }
}
