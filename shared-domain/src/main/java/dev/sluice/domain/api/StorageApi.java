package dev.sluice.domain.api;

import dev.sluice.domain.api.Endpoint.None;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How much the runtime keeps, and for how long. */
public final class StorageApi {
    public static final Endpoint<None, Use> USE =
            Endpoint.get("/storage", "Show disk use and the retention in force", None.class, Use.class);

    private StorageApi() {}

    /**
     * The disk of the runtime's home, and what lies on it or in services of your own.
     *
     * @param reserveBytes with fewer free bytes than this, events and uploads are refused
     * @param measuredAt when the parts were measured; null while that goes on for the first time
     */
    public record Use(
            List<Part> parts,
            long freeBytes,
            long totalBytes,
            long reserveBytes,
            Retention retention,
            @Nullable Instant measuredAt) {}

    /**
     * One kind of thing that is kept.
     *
     * @param name {@code raw}, {@code failures}, {@code data}, {@code database}, {@code temporal}, {@code queue} or
     *     {@code logs}
     * @param external whether it lies in a service of your own, and so not on the home's disk
     * @param bytes null if it is not known
     */
    public record Part(
            String name,
            String title,
            boolean external,
            @Nullable Long bytes) {}

    /** Days after which loaded raw files, and resolved or archived failures, are removed; 0 keeps them for ever. */
    public record Retention(int rawDays, int failureDays) {}
}
