package dev.sluice.benchmarks.faults;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What was sent to one pipeline during fault injection, and what must become of it. Thread-safe.
 *
 * @param unanswered sent once, with no answer that says they were taken. Each may arrive or not, but not twice
 * @param files by their keys
 * @param takenBack how the run of a file has ended, by its key, if its rows must be gone
 * @param repeats how often a repeat was asked for, by the uids of the rows that fail in it
 */
record SentRecords(
        Map<String, ExpectedOutcome> acknowledged,
        Map<String, ExpectedOutcome> unanswered,
        Map<String, SentFile> files,
        Map<String, TakenBack> takenBack,
        Map<String, Integer> repeats) {
    SentRecords() {
        this(
                new ConcurrentHashMap<>(),
                new ConcurrentHashMap<>(),
                new ConcurrentHashMap<>(),
                new ConcurrentHashMap<>(),
                new ConcurrentHashMap<>());
    }

    /** Each record has a {@code uid} of its own, and a {@code close} that decides its outcome. */
    enum ExpectedOutcome {
        DELIVERED("12.5"),
        FILTERED("0"),
        FAILED("n/a");

        private final String close;

        ExpectedOutcome(String close) {
            this.close = close;
        }

        String close() {
            return close;
        }

        static ExpectedOutcome pick(Random random, int failsOneIn) {
            if (random.nextInt(failsOneIn) == 0) {
                return FAILED;
            }
            return random.nextInt(20) == 0 ? FILTERED : DELIVERED;
        }
    }

    enum TakenBack {
        UNDONE,
        REPLACED
    }

    void stored(SentFile file) {
        files.put(file.key(), file);
        acknowledged.putAll(file.rows());
    }

    void askedToRepeat(SentFile file) {
        file.rows().forEach((uid, outcome) -> {
            if (outcome == ExpectedOutcome.FAILED) {
                repeats.merge(uid, 1, Integer::sum);
            }
        });
    }

    /** The acknowledged rows that must be gone again. */
    Map<String, ExpectedOutcome> rowsTakenBack() {
        Map<String, ExpectedOutcome> rows = new HashMap<>();
        files.values().stream()
                .filter(file -> takenBack.containsKey(file.key()))
                .forEach(file -> rows.putAll(file.rows()));
        return rows;
    }

    /** Each slot belongs to the last file that wrote it and was not taken back. */
    Map<Integer, String> slots() {
        Map<Integer, String> slots = new HashMap<>();
        files.values().stream()
                .filter(file -> !takenBack.containsKey(file.key()))
                .sorted(Comparator.comparingInt(SentFile::number))
                .forEach(file -> slots.putAll(file.slots()));
        return slots;
    }
}
