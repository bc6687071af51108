package dev.sluice.domain.format.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** Resources that are closed together, newest first, even if closing one fails. A closed scope can be used again. */
public final class ResourceScope implements Closeable {
    private final Deque<Closeable> open = new ArrayDeque<>();

    public <T extends Closeable> T add(T resource) {
        open.addLast(resource);
        return resource;
    }

    /** Moves all resources to a new scope, and leaves this one empty. */
    public ResourceScope transfer() {
        var target = new ResourceScope();
        target.open.addAll(open);
        open.clear();
        return target;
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
