package dev.sluice.benchmarks;

import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;

/** What was sent to one pipeline of the drill, and what must become of it. Thread-safe. */
final class Manifest {
    private final Map<String, Fate> acknowledged = new ConcurrentHashMap<>();
    private final Map<String, Fate> unanswered = new ConcurrentHashMap<>();
    private final Map<String, Map<String, Fate>> files = new ConcurrentHashMap<>();

    /** Each record has a {@code uid} of its own, and a {@code close} that seals its fate. */
    enum Fate {
        DELIVERED("12.5"),
        FILTERED("0"),
        FAILED("n/a");

        private final String close;

        Fate(String close) {
            this.close = close;
        }

        String close() {
            return close;
        }

        static Fate pick(Random random, int failsOneIn) {
            if (random.nextInt(failsOneIn) == 0) {
                return FAILED;
            }
            return random.nextInt(20) == 0 ? FILTERED : DELIVERED;
        }
    }

    void acknowledged(Map<String, Fate> records) {
        acknowledged.putAll(records);
    }

    /** Sent once, with no answer that says it was taken. It may arrive or not, but not twice. */
    void unanswered(Map<String, Fate> records) {
        unanswered.putAll(records);
    }

    void stored(String key, Map<String, Fate> rows) {
        files.put(key, rows);
        acknowledged(rows);
    }

    Map<String, Fate> acknowledged() {
        return acknowledged;
    }

    Map<String, Fate> unanswered() {
        return unanswered;
    }

    /** The rows of each object, by its key. */
    Map<String, Map<String, Fate>> files() {
        return files;
    }
}
