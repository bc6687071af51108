package dev.sluice.runtime.source.database;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.ClientSession;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.spi.Pull;
import dev.sluice.runtime.source.spi.PullException;
import dev.sluice.runtime.testkit.SharedRuntime;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** Stands where the scheduler does: it keeps a driver's files in memory, and commits its progress in the real MongoDB. */
final class InMemoryPull implements Pull {
    private final String key = UUID.randomUUID().toString();
    private final ByteArrayOutputStream file = new ByteArrayOutputStream();
    private String cursor;
    private boolean cursorWasSet;
    private List<String> committed = List.of();
    boolean targetsHaveKeys;
    Runnable beforeStore = () -> {};
    Runnable beforeCommit = () -> {};

    void setCursor(String to) {
        cursor = to;
        cursorWasSet = true;
    }

    /** The lines of the latest commit. */
    List<String> committed() {
        return committed;
    }

    @Override
    public String key() {
        return key;
    }

    @Override
    public String connector() {
        return "shop";
    }

    @Override
    public String cursor() {
        return cursor;
    }

    @Override
    public boolean cursorWasSet() {
        return cursorWasSet;
    }

    @Override
    public boolean targetsHaveKeys() {
        return targetsHaveKeys;
    }

    @Override
    public Stored store(String name, FileOptions options, Content content) throws PullException, InterruptedException {
        file.reset();
        beforeStore.run();
        try {
            content.writeTo(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        assertThat(file.size()).as("A pull with nothing new stores nothing").isPositive();
        return new Stored(new ObjectVersion(name, "1", "1", file.size(), Instant.EPOCH), name, options);
    }

    @Override
    public void commit(List<Stored> objects, String newCursor, Consumer<ClientSession> progress) {
        beforeCommit.run();
        try (ClientSession session = SharedRuntime.get().mongo().startSession()) {
            session.withTransaction(() -> {
                progress.accept(session);
                return true;
            });
        }
        committed = objects.isEmpty()
                ? List.of()
                : file.toString(StandardCharsets.UTF_8).lines().toList();
        cursor = newCursor;
        cursorWasSet = false;
    }

    @Override
    public void noteProgress() {}

    @Override
    public void comeBackIn(Duration delay) {
        throw new AssertionError("A table's driver keeps to its schedule.");
    }
}
