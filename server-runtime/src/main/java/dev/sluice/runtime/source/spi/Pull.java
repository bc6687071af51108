package dev.sluice.runtime.source.spi;

import com.mongodb.client.ClientSession;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One pull of one source, as its {@link PullDriver} sees it. Across all processes, only the latest pull of a source can
 * commit. An object has no run until it is committed together with the driver's progress, so a crash neither loses nor
 * doubles one. For the pull's own thread.
 */
public interface Pull {
    /** Names the source among all, for what its driver stores. */
    String key();

    /** The connector's name, for messages. */
    String connector();

    /** As last committed, or as a person has set it since. Null before the first pull. */
    @Nullable
    String cursor();

    /** Whether a person has set the cursor since the last commit. */
    boolean cursorWasSet();

    /**
     * Streams an object into the raw bucket. If {@code content} throws, so does this, and nothing is stored. An object
     * that is never committed is deleted later.
     *
     * @param name the file's name as its user knows it
     * @param options for reading it, over the pipeline's own
     */
    Stored store(String name, FileOptions options, Content content) throws PullException, InterruptedException;

    /**
     * Creates a run for each object in their order, stores the cursor and calls {@code progress}, all in one transaction,
     * which may be tried several times. Throws an unchecked exception if another pull has taken over.
     */
    void commit(List<Stored> objects, @Nullable String cursor, Consumer<ClientSession> progress);

    /** Whether every target of the pipeline has keys, so that a record which comes again doubles nothing. */
    boolean targetsHaveKeys();

    /** Says that the source is answering, for a driver that may read for long and store nothing. Throws as {@link #commit} does. */
    void noteProgress();

    /** Asks for another pull this soon, whatever the schedule, as for a file that is still being written. */
    void comeBackIn(Duration delay);

    /** Writes an object's bytes, once. */
    @FunctionalInterface
    interface Content {
        void writeTo(OutputStream out) throws IOException, PullException, InterruptedException;
    }

    /** An object in the raw bucket that has no run yet. */
    record Stored(ObjectVersion object, String name, FileOptions options) {}
}
