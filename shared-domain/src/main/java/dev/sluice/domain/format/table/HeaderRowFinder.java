package dev.sluice.domain.format.table;

import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.format.table.TableSample.NumberedRow;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the header below a table's title rows. A row is passed over only when it plainly is not part of the table. */
public final class HeaderRowFinder {
    private static final int MOST_TITLE_ROWS = 100;
    private static final Pattern FIGURE = Pattern.compile("[-+]?[\\d.,/: -]*\\d[\\d.,/:TZ -]*");

    private final List<NumberedRow> rows;
    private final int extent;

    private HeaderRowFinder(List<NumberedRow> rows) {
        this.rows = rows;
        // Titles can outnumber the rows of a short table, but they do not come last.
        List<NumberedRow> lower = rows.subList(Math.min(rows.size() / 2, MOST_TITLE_ROWS), rows.size());
        int usual = mostCommon(lower, row -> extent(row.cells()));
        // Rows with delimiters but only a first value still belong to a wider table.
        boolean sparse = usual == 1 && mostCommon(lower, row -> row.cells().size()) > 1;
        this.extent = sparse
                ? rows.stream()
                        .limit(MOST_TITLE_ROWS)
                        .mapToInt(row -> extent(row.cells()))
                        .filter(reach -> reach > 1)
                        .findFirst()
                        .orElse(1)
                : usual;
    }

    /** The header's index in {@code rows}, of which there is at least one. */
    public static int find(List<NumberedRow> rows, ReadPlan plan) {
        var finder = new HeaderRowFinder(rows);
        int byShape = finder.byShape();
        Set<String> fields = normalizedFieldNames(plan);
        int best = byShape;
        int most = matches(rows.get(byShape).cells(), fields);
        for (int i = 0; i < Math.min(rows.size(), MOST_TITLE_ROWS) && most < fields.size(); i++) {
            int matches = matches(rows.get(i).cells(), fields);
            if (matches > most && (matches > 1 || fields.size() == 1 || i < byShape)) {
                best = i;
                most = matches;
            }
        }
        return best;
    }

    public static Set<String> normalizedFieldNames(ReadPlan plan) {
        return plan.fieldNames().stream().map(TableColumns::normalizedName).collect(Collectors.toSet());
    }

    public static int matches(List<String> cells, Set<String> looseNames) {
        return looseNames.isEmpty()
                ? 0
                : (int) cells.stream()
                        .map(TableColumns::normalizedName)
                        .distinct()
                        .filter(looseNames::contains)
                        .count();
    }

    /** The measure that most items have; the larger of two that tie. */
    public static <T> int mostCommon(List<T> items, ToIntFunction<T> measure) {
        return items.stream()
                .collect(Collectors.groupingBy(measure::applyAsInt, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    private int byShape() {
        int last = Math.min(rows.size() - 1, MOST_TITLE_ROWS);
        int at = 0;
        while (at < last && isTitle(at)) {
            at++;
        }
        if (at == 0) {
            return belowGap(last);
        }
        List<String> header = rows.get(at).cells();
        boolean figures = header.stream().filter(cell -> !cell.isBlank()).allMatch(HeaderRowFinder::isNumberOrDate);
        return figures || isTitle(at) ? 0 : at;
    }

    /** A table of one column has no shape to go by, but an empty row may set its title off. */
    private int belowGap(int last) {
        List<String> first = rows.getFirst().cells();
        boolean sentence = extent == 1 && last >= 2 && first.getFirst().strip().split(" ", -1).length > 2;
        return sentence
                        && isAboveGap(0)
                        && !isAboveGap(1)
                        && !isNumberOrDate(rows.get(1).cells().getFirst())
                        && isNumberOrDate(rows.get(2).cells().getFirst())
                ? 1
                : 0;
    }

    private boolean isTitle(int at) {
        List<String> cells = rows.get(at).cells();
        int reach = extent(cells);
        long filled = cells.stream().filter(cell -> !cell.isBlank()).count();
        if (cells.getFirst().startsWith("# ") && reach != extent) {
            return true;
        }
        if (reach >= extent) {
            return filled == 1 && extent > 2;
        }
        return filled == 1
                || (filled * 2 <= extent && !hasFigures(at + 1))
                || isAboveGap(at)
                || isAboveWiderHeader(at)
                || cells.stream().anyMatch(cell -> cell.strip().endsWith(":") || isNumberOrDate(cell));
    }

    private boolean hasFigures(int at) {
        return at < rows.size()
                && extent(rows.get(at).cells()) >= extent
                && rows.get(at).cells().stream().anyMatch(HeaderRowFinder::isNumberOrDate);
    }

    private boolean isAboveWiderHeader(int at) {
        return hasFigures(at + 2)
                && !hasFigures(at + 1)
                && rows.get(at).cells().size() < extent(rows.get(at + 1).cells());
    }

    private boolean isAboveGap(int at) {
        return at + 1 < rows.size() && rows.get(at + 1).number() > rows.get(at).number() + 1 && !hasFigures(at + 1);
    }

    public static boolean isNumberOrDate(String cell) {
        return cell.length() <= 40 && FIGURE.matcher(cell).matches();
    }

    /** How far a row reaches: the place of its last cell that is not empty. */
    private static int extent(List<String> cells) {
        int extent = cells.size();
        while (extent > 0 && cells.get(extent - 1).isBlank()) {
            extent--;
        }
        return extent;
    }
}
