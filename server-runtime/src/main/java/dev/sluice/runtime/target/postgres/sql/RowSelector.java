package dev.sluice.runtime.target.postgres.sql;

import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A way to name rows of the table {@code t}: by addresses, each of which is some texts.
 *
 * @param width how many texts an address has
 * @param condition the SQL that ties {@code t} to an address, whose texts are {@code s.c0}, {@code s.c1} and so on
 */
public record RowSelector(int width, String condition) {
    /** By {@link #VERSION_COLUMNS}. Such an address names no row once its row is changed. */
    public static final RowSelector BY_VERSION =
            new RowSelector(3, "t.ctid = s.c1::tid AND t.tableoid = s.c0::oid AND t.xmin::text = s.c2");

    public static final String VERSION_COLUMNS = "t.tableoid, t.ctid, t.xmin";

    public static RowSelector byKey(List<TableColumn> keys) {
        return new RowSelector(
                keys.size(),
                IntStream.range(0, keys.size())
                        .mapToObj(i -> "t." + keys.get(i).quoted() + " = s.c" + i + "::"
                                + keys.get(i).cast())
                        .collect(Collectors.joining(" AND ")));
    }

    /** For the rows of a view, which have nothing but their values. */
    public static RowSelector byImage(RowFormat format) {
        return new RowSelector(1, format.expression() + " = s.c0");
    }

    /** The SQL for the addresses {@code s}, where {@code s.n} counts them from 1. */
    public String addresses() {
        return "unnest(" + String.join(", ", Collections.nCopies(width, "?::text[]")) + ") WITH ORDINALITY AS s ("
                + IntStream.range(0, width).mapToObj(i -> "c" + i + ", ").collect(Collectors.joining()) + "n)";
    }

    /** The SQL for the rows that the addresses name. */
    public String rowsOf(PostgresTable table) {
        return addresses() + " JOIN " + table.quoted() + " AS t ON " + condition;
    }

    public Object[] parameters(List<? extends List<? extends @Nullable String>> addresses) {
        return IntStream.range(0, width)
                .mapToObj(i -> addresses.stream().map(address -> address.get(i)).toArray(String[]::new))
                .toArray();
    }
}
