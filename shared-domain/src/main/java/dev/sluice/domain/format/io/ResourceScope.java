package dev.sluice.domain.format.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** Things to close together, last first, even if closing one fails. It can be used again afterwards. */
public final class ResourceScope implements Closeable {
    private final Deque<Closeable> open = new ArrayDeque<>();

    public <T extends Closeable> T add(T resource) {
        open.addLast(resource);
        return resource;
    }

    /** Moves everything to a new owner. */
    public ResourceScope transfer() {
        var heir = new ResourceScope();
        heir.open.addAll(open);
        open.clear();
        return heir;
    }

    /** A file with a generated name, which only this user can read, and which closing deletes. */
    public Path temporaryFile() throws IOException {
        Path file = Files.createTempFile("sluice-", ".spool");
        open.addLast(() -> Files.deleteIfExists(file));
        return file;
    }

    @Override
    public void close() throws IOException {
        Closeable last = open.pollLast();
        if (last != null) {
            try (Closeable _ = this) {
                last.close();
            }
        }
    }
}
