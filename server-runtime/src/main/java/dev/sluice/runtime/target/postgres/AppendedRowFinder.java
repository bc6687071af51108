package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.target.postgres.sql.CopyText;
import dev.sluice.runtime.target.postgres.sql.PostgresProblems;
import dev.sluice.runtime.target.postgres.sql.PostgresTable;
import dev.sluice.runtime.target.postgres.sql.RowFormat;
import dev.sluice.runtime.target.postgres.sql.RowImage;
import dev.sluice.runtime.target.postgres.sql.RowSelector;
import dev.sluice.runtime.target.postgres.sql.SqlSession;
import dev.sluice.runtime.target.postgres.sql.TableColumn;
import dev.sluice.runtime.target.spi.TargetProblems;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that batches appended, with at most three passes over the table and no index. A row that has the
 * batch's transaction and command is untouched. Any other is known by its primary key, or else by its values.
 */
final class AppendedRowFinder {
    private final UndoTable notes;
    private final SqlSession sql;
    private final PostgresTable table;
    private final RowFormat format;
    private final BitSet primaryKey;
    private final boolean mayKeep;

    /** The rows that one command left in one partition. */
    private record Versions(String xid, int command, String partition, int count, String ids) {
        Stream<List<String>> addresses() {
            return Stream.of(ids.split(" ")).map(id -> List.of(partition, id, xid));
        }
    }

    /** A row of the table. */
    private record Stored(List<String> address, int command, boolean touched, RowImage image) {}

    /** What has become of the rows of one batch. */
    final class Found {
        final UndoTable.Batch batch;
        private final RowAppender.Note note;
        private List<Versions> untouched = List.of();
        private List<RowMatcher.Appended> rows = List.of();

        private Found(UndoTable.Batch batch) {
            this.batch = batch;
            this.note = Json.read(batch.note(), RowAppender.Note.class);
        }

        /** For each row of the batch its address, or an empty list if it is changed or gone. */
        List<List<String>> addresses() {
            if (!untouched.isEmpty()) {
                return untouched.stream().flatMap(Versions::addresses).toList();
            }
            return rows.isEmpty()
                    ? Collections.nCopies(batch.size(), List.of())
                    : rows.stream()
                            .map(row -> Objects.requireNonNullElse(row.address, List.<String>of()))
                            .toList();
        }

        @Nullable
        RowImage changedTo(int index) {
            String text = rows.isEmpty() ? null : rows.get(index).changedTo;
            return text == null ? null : new RowImage(text);
        }

        /** The rows as the note has them. */
        List<RowImage> images() throws SQLException {
            int[] positions = format.positionsOfStored(
                    Stream.of(note.columns().stream(), note.implied().stream(), Stream.ofNullable(note.serial()))
                            .flatMap(columns -> columns)
                            .toList());
            List<List<@Nullable String>> lines =
                    CopyText.read(notes.content(batch)).toList();
            List<RowImage> images = new ArrayList<>();
            for (List<@Nullable String> cells : lines.subList(lines.size() - batch.size(), lines.size())) {
                cells.addAll(note.impliedCells());
                if (note.serial() != null) {
                    cells.add(lines.getFirst().get(images.size()));
                }
                images.add(format.arrange(cells, positions));
            }
            return images;
        }
    }

    /** @param mayKeep whether the table may refuse to delete a row, so that it matters which row is which */
    AppendedRowFinder(UndoTable notes, RowFormat format, boolean mayKeep) {
        this.notes = notes;
        this.sql = notes.sql();
        this.table = notes.table();
        this.format = format;
        this.mayKeep = mayKeep;
        List<TableColumn> key =
                table.columns().stream().filter(TableColumn::primary).toList();
        this.primaryKey = format.columns().containsAll(key) ? format.positions(key) : new BitSet();
    }

    RowSelector selector() {
        return table.view() ? RowSelector.byImage(format) : RowSelector.BY_VERSION;
    }

    List<Found> find(List<UndoTable.Batch> batches) throws SQLException {
        List<Found> all = batches.stream().map(Found::new).toList();
        if (!table.exists()
                || sql.query("SELECT FROM " + table.quoted() + " LIMIT 1", _ -> true)
                        .isEmpty()) {
            return all;
        }
        Map<String, List<Versions>> versions = table.view() ? Map.of() : versions(batches);
        Map<String, List<Found>> unsure = new LinkedHashMap<>();
        for (Found found : all) {
            String xid = Objects.requireNonNullElse(found.batch.xid(), "");
            List<Versions> own = versions.getOrDefault(xid, List.of()).stream()
                    .filter(some -> some.command() == found.note.command())
                    .toList();
            if (!mayKeep && own.stream().mapToInt(Versions::count).sum() == found.batch.size()) {
                found.untouched = own;
            } else {
                found.rows = expected(found);
                unsure.computeIfAbsent(xid, _ -> new ArrayList<>()).add(found);
            }
        }
        for (Map.Entry<String, List<Found>> transaction : unsure.entrySet()) {
            Set<Integer> commands = transaction.getValue().stream()
                    .map(found -> found.note.command())
                    .collect(Collectors.toSet());
            Set<Integer> others = all.stream()
                    .filter(found ->
                            transaction.getKey().equals(found.batch.xid()) && !commands.contains(found.note.command()))
                    .map(found -> found.note.command())
                    .collect(Collectors.toSet());
            pairWithinTransaction(
                    transaction.getValue(),
                    commands,
                    versions.getOrDefault(transaction.getKey(), List.of()).stream()
                            .filter(some -> !others.contains(some.command()))
                            .flatMap(Versions::addresses)
                            .toList());
        }
        List<RowMatcher.Appended> open = all.stream()
                .flatMap(found -> found.rows.stream())
                .filter(RowMatcher.Appended::isOpen)
                .toList();
        if (!open.isEmpty()) {
            pairByValue(open, unsure.containsKey("") ? null : batches.getLast().xid());
        }
        return all;
    }

    private Map<String, List<Versions>> versions(List<UndoTable.Batch> batches) throws SQLException {
        // IS TRUE makes the server look each row up in a hash table, whatever it estimates.
        return sql
                .query(
                        "SELECT xmin, cmin, tableoid, count(*), string_agg(ctid::text, ' ') FROM " + table.quoted()
                                + " WHERE (xmin IN (SELECT unnest(?::text[]::xid[]))) IS TRUE GROUP BY 1, 2, 3",
                        row -> new Versions(
                                row.getString(1), row.getInt(2), row.getString(3), row.getInt(4), row.getString(5)),
                        SqlSession.texts(batches, UndoTable.Batch::xid))
                .stream()
                .collect(Collectors.groupingBy(Versions::xid));
    }

    /** The batch's rows in the text that their columns give them now. */
    private List<RowMatcher.Appended> expected(Found found) throws SQLException {
        List<RowImage> images = found.images();
        var known = new BitSet();
        IntStream.range(0, format.columns().size())
                .forEach(i -> known.set(
                        i, !RowImage.UNKNOWN.equals(images.getFirst().cells().get(i))));
        var sent = new BitSet();
        IntStream.of(format.positionsOfStored(found.note.columns()))
                .filter(i -> i >= 0 && known.get(i))
                .forEach(sent::set);
        if (sent.isEmpty()) {
            throw new ProblemException(TargetProblems.refused(
                    "the table " + table.name() + " no longer has any column that the load wrote",
                    "Give the columns their names back, and try again."));
        }
        var cells = new RowSelector(known.cardinality(), "");
        int[] positions = known.stream().toArray();
        List<RowImage> typed = images;
        sql.execute("SAVEPOINT typing");
        try {
            typed = sql.query(
                    IntStream.range(0, positions.length)
                            .mapToObj(i -> "s.c" + i + "::"
                                    + format.columns().get(positions[i]).declared())
                            .collect(Collectors.joining(", ", "SELECT ROW(", ")::text FROM " + cells.addresses())),
                    row -> format.arrange(new RowImage(row.getString(1)).cells(), positions),
                    IntStream.of(positions)
                            .mapToObj(i -> SqlSession.texts(
                                    images, image -> image.cells().get(i)))
                            .toArray());
        } catch (SQLException e) {
            // A column has been given a type that does not take the values as they were sent.
            if (!PostgresProblems.isAboutRows(e)) {
                throw e;
            }
            sql.execute("ROLLBACK TO typing");
        }
        sql.execute("RELEASE typing");
        return typed.stream()
                .map(image -> new RowMatcher.Appended(image, known, sent))
                .toList();
    }

    /** A transaction's rows may include older ones that its triggers changed, and its own as its triggers altered them. */
    private void pairWithinTransaction(List<Found> batches, Set<Integer> commands, List<List<String>> addresses)
            throws SQLException {
        if (addresses.isEmpty()) {
            return;
        }
        var matcher = new RowMatcher(
                batches.stream().flatMap(found -> found.rows.stream()).toList(), primaryKey);
        List<Stored> unpaired = sql.query(
                "SELECT s.n, t.cmin, t.xmax::text <> '0', " + format.expression() + " FROM "
                        + RowSelector.BY_VERSION.rowsOf(table),
                row -> new Stored(
                        addresses.get(row.getInt(1) - 1),
                        row.getInt(2),
                        row.getBoolean(3),
                        new RowImage(row.getString(4))),
                RowSelector.BY_VERSION.parameters(addresses));
        unpaired.sort(Comparator.comparing(row -> !commands.contains(row.command())));
        unpaired.removeIf(row -> pair(matcher.same(RowMatcher.digests(row.image())), row));
        // A delete that was rolled back leaves its own command number in the row.
        unpaired.removeIf(row -> (commands.contains(row.command()) || row.touched())
                && pair(matcher.similar(RowMatcher.digests(row.image())), row));
        for (Found found : batches) {
            Iterator<RowMatcher.Appended> open =
                    found.rows.stream().filter(RowMatcher.Appended::isOpen).iterator();
            unpaired.removeIf(row -> row.command() == found.note.command() && open.hasNext() && pair(open.next(), row));
        }
    }

    private static boolean pair(RowMatcher.@Nullable Appended appended, Stored stored) {
        if (appended != null) {
            appended.address = stored.address();
        }
        return appended != null;
    }

    /** Without a primary key, a row counts as changed and not as deleted if the table has one like it that is unexplained. */
    private void pairByValue(List<RowMatcher.Appended> open, @Nullable String firstXid) throws SQLException {
        var matcher = new RowMatcher(open, primaryKey);
        Set<List<String>> taken = new HashSet<>();
        scan(firstXid, row -> {
            var image = new RowImage(row.getString(1));
            long[] digests = RowMatcher.digests(image);
            RowMatcher.Appended appended = matcher.same(digests);
            if (appended != null) {
                taken.add(address(row));
                if (appended.isEqual(digests) && !row.getBoolean(2)) {
                    appended.address = address(row);
                } else {
                    appended.changedTo = image.text();
                }
            }
            return true;
        });
        if (matcher.needsLikeness()) {
            scan(firstXid, row -> {
                RowMatcher.Appended appended = row.getBoolean(2) || taken.contains(address(row))
                        ? null
                        : matcher.similar(RowMatcher.digests(new RowImage(row.getString(1))));
                if (appended != null) {
                    appended.changedTo = row.getString(1);
                }
                return true;
            });
        }
    }

    /**
     * Reads the rows that may be the batches' own: each one's image, whether another delivery last wrote it, and its
     * address. A row is not theirs if it is older than they are, or if another delivery wrote it in a table without triggers.
     */
    private void scan(@Nullable String firstXid, SqlSession.RowReader<Boolean> reader) throws SQLException {
        if (table.view()) {
            sql.stream("SELECT " + format.expression() + ", false FROM " + table.quoted() + " AS t", reader);
            return;
        }
        boolean triggered = table.triggers() != PostgresTable.Triggers.NONE && !primaryKey.isEmpty();
        sql.stream(
                "SELECT " + format.expression() + ", other.id IS NOT NULL, " + RowSelector.VERSION_COLUMNS + " FROM "
                        + table.quoted()
                        + " AS t LEFT JOIN (" + notes.appendingTransactions() + " UNION "
                        + new DeliveryLog(sql, table).appendingTransactions()
                        + " AND ?) AS other (id) ON t.xmin = other.id WHERE (? OR other.id IS NULL) AND (? OR age(t.xmin) <= age(?::text::xid))",
                reader,
                table.name(),
                table.name(),
                firstXid != null,
                triggered,
                firstXid == null || !primaryKey.isEmpty(),
                Objects.requireNonNullElse(firstXid, "0"));
    }

    private List<String> address(ResultSet row) throws SQLException {
        return table.view() ? List.of(row.getString(1)) : List.of(row.getString(3), row.getString(4), row.getString(5));
    }
}
