package dev.sluice.runtime.ops.backup;

import dev.sluice.domain.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.temporal.ChronoUnit;
import java.util.function.LongConsumer;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/** Writes a backup as an ordinary tar.gz. Without {@link #finish} it has no checksum, and is never restored. */
final class BackupWriter implements AutoCloseable {
    private static final int OWNER_FILE = 0100600;
    private static final int OWNER_FOLDER = 040700;

    private final TarArchiveOutputStream tar;
    private final BackupChecksum checksum = new BackupChecksum();
    private final byte[] buffer = new byte[1 << 16];
    private final FileTime began;
    private final LongConsumer progress;
    private long bytes;

    /** {@code progress} is told how many bytes have been read. */
    BackupWriter(OutputStream out, BackupManifest manifest, LongConsumer progress) throws IOException {
        var gzip = new GzipParameters();
        // The services may be waiting, and most of what they store is compressed already.
        gzip.setCompressionLevel(Deflater.BEST_SPEED);
        gzip.setBufferSize(buffer.length);
        this.tar = new TarArchiveOutputStream(new GzipCompressorOutputStream(out, gzip), "UTF-8");
        tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
        tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
        this.began = FileTime.from(manifest.createdAt());
        this.progress = progress;
        add(BackupManifest.ENTRY, (Json.pretty(manifest) + "\n").getBytes(StandardCharsets.UTF_8));
    }

    void add(String name, Path path, BasicFileAttributes attributes) throws IOException {
        if (attributes.isDirectory()) {
            add(BackupManifest.HOME + name + "/", 0, attributes.lastModifiedTime(), InputStream.nullInputStream());
            return;
        }
        try (FileChannel file = FileChannel.open(path)) {
            add(BackupManifest.HOME + name, file.size(), attributes.lastModifiedTime(), Channels.newInputStream(file));
        }
    }

    void finish() throws IOException {
        add(BackupManifest.CHECKSUM, checksum.finish());
    }

    @Override
    public void close() throws IOException {
        tar.close();
    }

    private void add(String name, byte[] content) throws IOException {
        add(name, content.length, began, new ByteArrayInputStream(content));
    }

    private void add(String name, long size, FileTime modified, InputStream content) throws IOException {
        var entry = new TarArchiveEntry(name);
        entry.setMode(entry.isDirectory() ? OWNER_FOLDER : OWNER_FILE);
        entry.setSize(size);
        // Fractions of a second would add a header to every entry.
        entry.setModTime(FileTime.from(modified.toInstant().truncatedTo(ChronoUnit.SECONDS)));
        tar.putArchiveEntry(entry);
        checksum.begin(entry);
        for (long left = size; left > 0; ) {
            int read = content.read(buffer, 0, (int) Math.min(left, buffer.length));
            if (read < 0) {
                throw new IOException(name + " became shorter while it was read.");
            }
            tar.write(buffer, 0, read);
            checksum.add(buffer, read);
            left -= read;
            bytes += read;
            progress.accept(bytes);
        }
        tar.closeArchiveEntry();
    }
}
