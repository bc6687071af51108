package dev.sluice.runtime.source.watch;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.spi.Pull;
import dev.sluice.runtime.source.spi.PullException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.Uncheck;

/** Keeps a pull's objects in memory, and lets a test act in the middle of a transfer or around a commit. */
public final class RecordingPull implements Pull {
    private final MongoClient mongo;
    private final String key;
    private final List<String> contents = new ArrayList<>();

    /** Each as {@code name=content}. */
    public final List<String> committed = new ArrayList<>();
    /** The number of objects in each commit. */
    public final List<Integer> commits = new ArrayList<>();

    public Duration comeBackIn;
    public int progressNotes;
    /** Gets the number of bytes that the object has so far. */
    public IntConsumer afterWrite = _ -> {};

    public IORunnable beforeRuns = () -> {};
    public IORunnable afterRuns = () -> {};

    RecordingPull(MongoClient mongo, String key) {
        this.mongo = mongo;
        this.key = key;
    }

    public int objects() {
        return contents.size();
    }

    @Override
    public String key() {
        return key;
    }

    @Override
    public String connector() {
        return "partner";
    }

    @Override
    public String cursor() {
        return null;
    }

    @Override
    public boolean cursorWasSet() {
        return false;
    }

    @Override
    public Stored store(String name, FileOptions options, Content content) throws PullException, InterruptedException {
        var bytes = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] buffer, int offset, int length) {
                super.write(buffer, offset, length);
                afterWrite.accept(size());
            }
        };
        try {
            content.writeTo(bytes);
        } catch (IOException e) {
            throw new AssertionError("An error of the source was taken for one of the bucket.", e);
        }
        contents.add(bytes.toString(StandardCharsets.UTF_8));
        var object = new ObjectVersion(String.valueOf(contents.size() - 1), null, "", bytes.size(), Instant.EPOCH);
        return new Stored(object, name, options);
    }

    @Override
    public void commit(List<Stored> objects, String cursor, Consumer<ClientSession> progress) {
        if (!objects.isEmpty()) {
            Uncheck.run(beforeRuns);
        }
        try (ClientSession session = mongo.startSession()) {
            session.withTransaction(() -> {
                progress.accept(session);
                return true;
            });
        }
        commits.add(objects.size());
        objects.forEach(stored -> committed.add(stored.name() + "="
                + contents.get(Integer.parseInt(stored.object().key()))));
        if (!objects.isEmpty()) {
            Uncheck.run(afterRuns);
        }
    }

    @Override
    public boolean targetsHaveKeys() {
        return false;
    }

    @Override
    public void noteProgress() {
        progressNotes++;
    }

    @Override
    public void comeBackIn(Duration delay) {
        comeBackIn = delay;
    }
}
