package dev.sluice.runtime.target;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;

/**
 * One way of writing to a kind of target, with a reader that shares no code with the target.
 *
 * @param finestInstant the unit to which timestamps are cut
 * @param finestTime the unit to which times of day are cut
 * @param newPlace gives an empty collection, table or folder with the given name
 */
public record Destination(
        String name,
        Shape shape,
        Keys keys,
        ChronoUnit finestInstant,
        ChronoUnit finestTime,
        Function<String, Place> newPlace) {
    public enum Shape {
        /** Every value keeps its kind, and a missing field differs from a null. */
        DOCUMENTS,
        /** A missing field is a null, and a value may be read as its text. */
        COLUMNS,
        /** As {@link #COLUMNS}, and text that a spreadsheet would run follows an apostrophe. */
        CSV
    }

    /** What a record does to the one with the same key. */
    public enum Keys {
        NONE,
        REPLACE,
        /** Fields that the record lacks keep their values. */
        MERGE
    }

    /**
     * Where one load goes.
     *
     * @param target the target's settings but for {@code connector} and {@code keyFields}, as JSON
     * @param reader gives what the place holds, without Sluice's own fields, and with dates and times as ISO text
     */
    public record Place(String target, Callable<List<JsonNode>> reader) {}
}
