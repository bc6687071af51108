package dev.sluice.runtime.ops.backup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.platform.home.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Reads a backup as untrusted input. Any defect in it is reported as a {@link SetupException}. */
final class BackupReader {
    private static final int BLOCK = 1 << 16;
    private static final byte[] ZEROS = new byte[BLOCK];

    private final Path file;
    private final InputStream unzipped;
    private final TarArchiveInputStream tar;
    private final BackupChecksum checksum = new BackupChecksum();
    private final byte[] buffer = new byte[BLOCK];
    private final BackupManifest manifest;
    private long bytes;

    /** Reads the manifest, and refuses a file that is not a backup or is from a newer release. */
    BackupReader(Path file, InputStream in) {
        this.file = file;
        try {
            this.unzipped = new GZIPInputStream(in, BLOCK);
            this.tar = new TarArchiveInputStream(unzipped, "UTF-8");
            this.manifest = readManifest();
        } catch (IOException | IllegalArgumentException e) {
            throw new SetupException(file + " is not a backup that `sluice backup` made, or it is damaged.", e);
        }
    }

    BackupManifest manifest() {
        return manifest;
    }

    /** Unpacks into an empty folder, whose content is complete only if this returns. */
    void unpackTo(Path folder, LongConsumer progress) throws IOException {
        for (TarArchiveEntry entry = next(); !entry.getName().equals(BackupManifest.CHECKSUM); entry = next()) {
            checksum.begin(entry);
            Path path = folder.resolve(relativePath(entry));
            if (entry.isDirectory()) {
                PrivateFiles.folder(path);
            } else {
                unpack(path, progress);
                Files.setLastModifiedTime(path, entry.getLastModifiedTime());
            }
        }
        byte[] found = checksum.finish();
        if (!Arrays.equals(found, Arrays.copyOf(buffer, readBlock()))) {
            throw damaged("its checksum does not match");
        }
        try {
            unzipped.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private BackupManifest readManifest() throws IOException {
        TarArchiveEntry first = tar.getNextEntry();
        if (first == null || !first.getName().equals(BackupManifest.ENTRY)) {
            throw new IOException("It does not begin with a manifest.");
        }
        checksum.begin(first);
        JsonNode read = Json.MAPPER.readTree(buffer, 0, readBlock());
        if (read.path("format").asInt() > BackupManifest.FORMAT
                || read.path("homeFormat").asInt() > HomeFormat.CURRENT) {
            throw new SetupException("A newer Sluice wrote the backup " + file + ". Upgrade Sluice to restore it.");
        }
        if (!read.path("createdAt").isTextual() || !read.path("absent").isArray()) {
            throw new IOException("Its manifest is not whole.");
        }
        return Json.MAPPER.treeToValue(read, BackupManifest.class);
    }

    /** Returns the entry's path in the home. Links and {@code ..} are refused, so nothing can land outside it. */
    private String relativePath(TarArchiveEntry entry) {
        String name = entry.getName().replaceFirst("/$", "");
        boolean plain = entry.getLinkFlag() == TarConstants.LF_NORMAL || entry.getLinkFlag() == TarConstants.LF_DIR;
        if (!plain
                || !name.startsWith(BackupManifest.HOME)
                || name.indexOf('\0') >= 0
                || Arrays.stream(name.split("/", -1)).anyMatch(List.of("", ".", "..")::contains)
                || !BackupContents.includes(name.substring(BackupManifest.HOME.length()))) {
            throw damaged("it holds something that is no file of a home");
        }
        return name.substring(BackupManifest.HOME.length());
    }

    /** Writes a sparse file, as the services' large journals are mostly zeros. */
    private void unpack(Path path, LongConsumer progress) throws IOException {
        PrivateFiles.folder(Objects.requireNonNull(path.getParent()));
        try (FileChannel out = FileChannel.open(
                path,
                Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))) {
            long size = 0;
            for (int read = readBlock(); read > 0; read = readBlock()) {
                if (!Arrays.equals(buffer, 0, read, ZEROS, 0, read)) {
                    write(out, ByteBuffer.wrap(buffer, 0, read), size);
                }
                size += read;
                bytes += read;
                progress.accept(bytes);
            }
            if (out.size() < size) {
                write(out, ByteBuffer.allocate(1), size - 1);
            }
        } catch (FileAlreadyExistsException e) {
            throw damaged("it holds two files of one name");
        }
    }

    private static void write(FileChannel out, ByteBuffer content, long at) throws IOException {
        while (content.hasRemaining()) {
            out.write(content, at + content.position());
        }
    }

    private TarArchiveEntry next() {
        TarArchiveEntry entry;
        try {
            entry = tar.getNextEntry();
        } catch (IOException | IllegalArgumentException e) {
            throw unreadable(e);
        }
        if (entry == null) {
            throw damaged("it ends before its checksum");
        }
        return entry;
    }

    private int readBlock() {
        try {
            int read = tar.readNBytes(buffer, 0, buffer.length);
            checksum.add(buffer, read);
            return read;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private SetupException unreadable(Exception cause) {
        return new SetupException(refusal("it cannot be read to its end"), cause);
    }

    private SetupException damaged(String how) {
        return new SetupException(refusal(how));
    }

    private String refusal(String how) {
        return "The backup " + file + " is damaged: " + how + ". Nothing was restored. Copy it again, or use another.";
    }
}
