package dev.sluice.benchmarks.faults;

import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;

/** What was sent to one pipeline during fault injection, and what must become of it. Thread-safe. */
final class SentRecords {
    private final Map<String, ExpectedOutcome> acknowledged = new ConcurrentHashMap<>();
    private final Map<String, ExpectedOutcome> unanswered = new ConcurrentHashMap<>();
    private final Map<String, Map<String, ExpectedOutcome>> files = new ConcurrentHashMap<>();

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

    void acknowledged(Map<String, ExpectedOutcome> records) {
        acknowledged.putAll(records);
    }

    /** Sent once, with no answer that says it was taken. It may arrive or not, but not twice. */
    void unanswered(Map<String, ExpectedOutcome> records) {
        unanswered.putAll(records);
    }

    void stored(String key, Map<String, ExpectedOutcome> rows) {
        files.put(key, rows);
        acknowledged(rows);
    }

    Map<String, ExpectedOutcome> acknowledged() {
        return acknowledged;
    }

    Map<String, ExpectedOutcome> unanswered() {
        return unanswered;
    }

    /** The rows of each object, by its key. */
    Map<String, Map<String, ExpectedOutcome>> files() {
        return files;
    }
}
