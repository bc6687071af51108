package dev.sluice.runtime.source.watch;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.apache.commons.io.function.IOConsumer;

/**
 * A file system, opened for one thread. Paths are {@link FilePaths}. Only {@link #resolve} follows links. A
 * {@link ConnectionLostException} means that all is out of reach; any other {@link IOException} is about one path.
 */
public interface FileAccess extends AutoCloseable {
    /** Tells this file system from others. Empty for the machine's own. */
    String server();

    /** The absolute path, free of links, of what a person has named. The empty path names where browsing starts. */
    String resolve(String path) throws IOException;

    void list(String folder, IOConsumer<FileInfo> each) throws IOException;

    /** Empty if nothing has that path. */
    Optional<FileInfo> find(String path) throws IOException;

    InputStream open(FileInfo file) throws IOException;

    /** The folder's parent must exist. */
    void createFolder(String path) throws IOException;

    /** Nothing may have the path {@code to}. */
    void move(String from, String to) throws IOException;

    void delete(String path) throws IOException;

    @Override
    void close();
}
