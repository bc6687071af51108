package dev.sluice.benchmarks.faults;

import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What was sent to one pipeline during fault injection, and what must become of it. Thread-safe.
 *
 * @param unanswered sent once, with no answer that says they were taken. Each may arrive or not, but not twice
 * @param files the rows of each object, by its key
 */
record SentRecords(
        Map<String, ExpectedOutcome> acknowledged,
        Map<String, ExpectedOutcome> unanswered,
        Map<String, Map<String, ExpectedOutcome>> files) {
    SentRecords() {
        this(new ConcurrentHashMap<>(), new ConcurrentHashMap<>(), new ConcurrentHashMap<>());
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

    void stored(String key, Map<String, ExpectedOutcome> rows) {
        files.put(key, rows);
        acknowledged.putAll(rows);
    }
}
