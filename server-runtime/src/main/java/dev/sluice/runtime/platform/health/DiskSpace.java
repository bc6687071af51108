package dev.sluice.runtime.platform.health;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.settings.Settings;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The free space on the disk that holds the managed services' data. MongoDB exits when it cannot write, so new input is
 * refused while there is still room to finish what was accepted. Thread-safe. Only {@link #measure} does I/O.
 */
public final class DiskSpace {
    private static final Logger LOG = LoggerFactory.getLogger(DiskSpace.class);
    private static final String SUBJECT = "Sluice's disk ";
    private static final long MB = 1 << 20;

    /** MinIO stores nothing in the last hundredth of a disk, not even a failure log. */
    private static final int MINIO_RESERVE_DIVISOR = 100;

    /** MongoDB sets journal files aside as it starts. It gives them up when it stops, so a full disk then shows some room. */
    private static final long MONGODB_START_BYTES = 300 * MB;

    private final LongSupplier usable;
    private final long total;
    private final long reserve;
    private final long needed;
    private volatile long free;

    DiskSpace(LongSupplier usable, long total, int reserveMb) {
        this(usable, total, reserveMb, true);
    }

    private DiskSpace(LongSupplier usable, long total, int reserveMb, boolean storesHere) {
        this.usable = usable;
        this.needed = storesHere && total > 0 ? MONGODB_START_BYTES + total / MINIO_RESERVE_DIVISOR : 0;
        this.total = total;
        // A file system that reports no size reports no free space either.
        this.reserve = reserveMb == 0 || total == 0 ? 0 : reserveMb * MB + total / MINIO_RESERVE_DIVISOR;
        this.free = Long.MAX_VALUE;
        measure();
    }

    /** Keeps no reserve if both stores are external, as new input then does not land on this disk. */
    public static DiskSpace of(Home home, Settings settings) {
        boolean storesHere =
                settings.mongodb().uri() == null || settings.objectStore().endpoint() == null;
        File folder = home.data().toFile();
        return new DiskSpace(
                folder::getUsableSpace,
                folder.getTotalSpace(),
                storesHere ? settings.disk().reserveMb() : 0,
                storesHere);
    }

    /** With a reserve of 0, nothing is ever refused. */
    public static DiskSpace of(Path folder, int reserveMb) {
        return new DiskSpace(folder.toFile()::getUsableSpace, folder.toFile().getTotalSpace(), reserveMb);
    }

    /** In bytes, as last measured. */
    public long free() {
        return free;
    }

    public long total() {
        return total;
    }

    /** With fewer free bytes than this, events and uploads are refused. */
    public long reserve() {
        return reserve;
    }

    public boolean isFull() {
        return free < reserve;
    }

    /**
     * The sentences that name a full disk as the cause of a fault, if it is full. That holds without a reserve too, as MinIO
     * and MongoDB then fail by themselves.
     */
    public Optional<String> whyFull() {
        long left = free;
        if (left < reserve) {
            return Optional.of(refusal("is full", left));
        }
        return left < needed
                ? Optional.of(SUBJECT + "is full: " + left / MB + " MB are free, and its services need " + needed / MB
                        + " MB. Free some space.")
                : Optional.empty();
    }

    /** The message about a fault of Sluice's own, after {@link #whyFull} if the disk is full. */
    public String explain(String fault) {
        return isNamedIn(fault)
                ? fault
                : whyFull().map(why -> why + " " + fault).orElse(fault);
    }

    /** Whether the message begins with this disk as its cause. */
    public static boolean isNamedIn(String message) {
        return message.startsWith(SUBJECT);
    }

    /** Refuses with a 503 unless that many bytes fit above the reserve. */
    public void require(long bytes) {
        long left = free;
        if (reserve > 0 && left - bytes < reserve) {
            String what = left < reserve ? "is full" : "has no room for " + Math.ceilDiv(bytes, MB) + " MB more";
            throw new ApiException(ErrorCode.SERVICE_ERROR, refusal(what, left));
        }
    }

    private String refusal(String what, long left) {
        return SUBJECT + what + ": " + left / MB + " MB are free, and it keeps " + reserve / MB
                + " MB in reserve. Free some space, or lower disk.reserveMb.";
    }

    void measure() {
        boolean wasFull = isFull();
        free = usable.getAsLong();
        if (isFull() && !wasFull) {
            LOG.warn("The disk is full, with {} MB free. Events and uploads are refused", free / MB);
        } else if (wasFull && !isFull()) {
            LOG.info("The disk has room again");
        }
    }
}
