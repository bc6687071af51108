package dev.sluice.domain.format;

import dev.sluice.domain.format.io.FileSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file on this machine. */
public record LocalFile(Path path, long size) implements FileSource {
    public static LocalFile of(Path path) throws IOException {
        return new LocalFile(path, Files.size(path));
    }

    @Override
    public String name() {
        return String.valueOf(path.getFileName());
    }

    @Override
    public InputStream open() throws IOException {
        return Files.newInputStream(path);
    }
}
