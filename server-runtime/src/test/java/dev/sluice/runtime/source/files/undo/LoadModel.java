package dev.sluice.runtime.source.files.undo;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What the manual promises of one pipeline, with a target without keys and one with. The first holds every write that has
 * not been taken back. The second holds, for each key, the one of those that arrived last.
 */
final class LoadModel {
    enum State {
        OPEN,
        ARCHIVED,
        DONE
    }

    /** A row of a file. A {@code bad} one fails until a person has corrected it. */
    static final class Row {
        final int key;
        final String value;
        final boolean bad;
        boolean corrected;
        boolean addedKey;
        State state = State.DONE;

        Row(int key, String value, boolean bad) {
            this.key = key;
            this.value = value;
            this.bad = bad;
        }
    }

    static final class Run {
        final List<Row> rows;
        final int arrival;
        boolean undone;
        boolean replaced;
        int delivered;
        int filtered;
        int failed;
        int appended;
        int newKeys;

        Run(List<Row> rows, int arrival) {
            this.rows = rows;
            this.arrival = arrival;
        }

        List<Row> rows(State state) {
            return rows.stream().filter(row -> row.state == state).toList();
        }
    }

    /** A corrected export of a run's failures. */
    static final class Export {
        final Run of;
        final List<Row> rows;

        Export(Run of, List<Row> rows) {
            this.of = of;
            this.rows = rows;
        }
    }

    /** {@code run} is null for an event, and {@code export} for what no export delivered. */
    private record Write(Run run, Export export, int arrival, int line, int key, String text) {}

    private static final Comparator<Write> BY_ARRIVAL =
            Comparator.comparingInt(Write::arrival).thenComparingInt(Write::line);

    private final List<Write> writes = new ArrayList<>();
    private int arrivals;

    /** The pipeline stamps each record with its version, and filters out keys below the least. */
    int version;

    int leastKey;

    Run load(List<Row> rows) {
        return read(new Run(rows, ++arrivals));
    }

    void event(int key, String value) {
        if (key >= leastKey) {
            writes.add(new Write(null, null, ++arrivals, 0, key, text(key, value)));
        }
    }

    void replay(Run run) {
        correct(run, run.rows(State.OPEN), null);
    }

    Export export(Run run) {
        var export = new Export(run, run.rows(State.OPEN));
        correct(run, export.rows, export);
        return export;
    }

    void restore(Run run) {
        run.rows(State.ARCHIVED).forEach(row -> row.state = State.OPEN);
    }

    /** Gives the counts for one target of each kind: removed, restored and kept. */
    List<Integer> undo(Run run) {
        run.undone = true;
        run.rows(State.OPEN).forEach(row -> row.state = State.ARCHIVED);
        return takeBack(write -> write.run == run);
    }

    List<Integer> undo(Export export) {
        for (Row row : export.rows) {
            row.corrected = false;
            row.state = State.OPEN;
        }
        for (Write write : writes) {
            if (write.export == export) {
                export.of.appended--;
                export.of.newKeys -= export.of.rows.get(write.line).addedKey ? 1 : 0;
            }
        }
        return takeBack(write -> write.export == export);
    }

    void again(Run run) {
        takeBack(write -> write.run == run);
        read(run);
    }

    Run replace(Run old, List<Row> rows) {
        undo(old);
        old.replaced = true;
        return read(new Run(rows, old.arrival));
    }

    List<String> unkeyed() {
        return writes.stream().map(Write::text).sorted().toList();
    }

    List<String> keyed() {
        return writes.stream()
                .map(write -> last(write.key).orElseThrow().text)
                .distinct()
                .sorted()
                .toList();
    }

    private Run read(Run run) {
        run.undone = false;
        run.delivered = run.filtered = run.failed = run.appended = run.newKeys = 0;
        for (Row row : run.rows) {
            row.state = row.bad && !row.corrected ? State.OPEN : State.DONE;
            if (row.state == State.OPEN) {
                run.failed++;
            } else if (deliver(run, row, null)) {
                run.delivered++;
            } else {
                run.filtered++;
            }
        }
        return run;
    }

    private void correct(Run run, List<Row> rows, Export export) {
        for (Row row : rows) {
            row.corrected = true;
            row.state = State.DONE;
            deliver(run, row, export);
        }
    }

    private boolean deliver(Run run, Row row, Export export) {
        if (row.key < leastKey) {
            return false;
        }
        run.appended++;
        row.addedKey = last(row.key).isEmpty();
        run.newKeys += row.addedKey ? 1 : 0;
        return writes.add(
                new Write(run, export, run.arrival, run.rows.indexOf(row), row.key, text(row.key, row.value)));
    }

    private List<Integer> takeBack(Predicate<Write> chosen) {
        List<Write> leaving = writes.stream().filter(chosen).toList();
        List<Integer> keys = leaving.stream().map(Write::key).distinct().toList();
        List<Integer> onTop = keys.stream()
                .filter(key -> chosen.test(last(key).orElseThrow()))
                .toList();
        writes.removeIf(chosen);
        int restored = (int) onTop.stream().filter(key -> last(key).isPresent()).count();
        return List.of(leaving.size() + onTop.size() - restored, restored, keys.size() - onTop.size());
    }

    private Optional<Write> last(int key) {
        return writes.stream().filter(write -> write.key == key).max(BY_ARRIVAL);
    }

    private String text(int key, String value) {
        return key + " " + value + " v" + version;
    }
}
