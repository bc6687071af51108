package dev.sluice.domain.format.archive;

import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.FileContent;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.io.TruncatedFileException;
import dev.sluice.domain.format.io.WatchedStream;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A tar archive, read once from start to end. Each member is copied to a temporary file, as formats read it repeatedly.
 */
public final class TarArchive implements Archive, Closeable {
    private static final String SUBJECT = "tar archive";
    private static final int BLOCK = 512;

    private final WatchedStream bytes;
    private final TarArchiveInputStream tar;
    private long endOfMembers;
    private int folders;
    private boolean truncated;
    private boolean concatenated;

    public TarArchive(FileContent content) throws IOException {
        bytes = new WatchedStream(new BufferedInputStream(content.open(), 1 << 16), WatchedStream.Listener.NONE);
        // With its usual block size, the library would skip what follows the end.
        tar = new TarArchiveInputStream(bytes, BLOCK, StandardCharsets.UTF_8.name());
    }

    @Override
    public @Nullable Member next() throws IOException {
        if (truncated) {
            throw new TruncatedFileException(SUBJECT);
        }
        try {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (!entry.isCheckSumOK()) {
                    throw BadFileException.damaged(SUBJECT);
                }
                endOfMembers = bytes.count() + Math.ceilDiv(entry.getSize(), BLOCK) * BLOCK;
                if (!entry.isDirectory()) {
                    return member(entry);
                }
                if (++folders > ReadLimits.ARCHIVE_ENTRIES) {
                    throw Archive.tooManyEntries();
                }
            }
            concatenated = anotherFollows();
            // The library accepts an archive that is truncated between two members, so look for the final block of
            // zeros.
            bytes.transferTo(OutputStream.nullOutputStream());
        } catch (IOException | RuntimeException e) {
            throw BadFileException.from(e, SUBJECT);
        }
        if (bytes.count() < endOfMembers + BLOCK) {
            throw new TruncatedFileException(SUBJECT);
        }
        return null;
    }

    @Override
    public Optional<String> whyPartUnread() {
        return concatenated
                ? Optional.of("Several tar archives are joined end to end in this file, and only the first was read."
                        + " Send the others as files of their own.")
                : Optional.empty();
    }

    @Override
    public void close() throws IOException {
        tar.close();
    }

    /** Whether a second archive follows. Padding may hold any bytes, so only a valid header counts. */
    private boolean anotherFollows() throws IOException {
        byte[] zeros = new byte[BLOCK];
        byte[] block;
        do {
            block = bytes.readNBytes(BLOCK);
        } while (Arrays.equals(block, zeros));
        return TarArchiveInputStream.matches(block, block.length);
    }

    private Member member(TarArchiveEntry entry) {
        String name = entry.getName().replaceFirst("^\\./", "");
        return new Member(name, entry.isLink() || entry.isSymbolicLink(), entry.getRealSize(), resources -> {
            if (entry.isSparse()) {
                throw new BadFileException(
                        "The entry is a sparse file, which Sluice does not unpack. Pack it without --sparse.");
            }
            return spool(name, resources.temporaryFile());
        });
    }

    private FileContent spool(String name, Path file) throws IOException {
        var member = new WatchedStream(tar, e -> BadFileException.from(e, SUBJECT), WatchedStream.Listener.NONE);
        try (OutputStream out = Files.newOutputStream(file)) {
            member.transferTo(out);
        } catch (TruncatedFileException e) {
            truncated = true;
        }
        boolean partial = truncated;
        WatchedStream.Listener failAtEnd = (_, ended) -> {
            if (ended && partial) {
                throw new TruncatedFileException("file");
            }
        };
        return new FileContent(name, () -> new WatchedStream(Files.newInputStream(file), failAtEnd));
    }
}
