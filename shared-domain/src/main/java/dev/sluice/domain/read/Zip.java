package dev.sluice.domain.read;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.jspecify.annotations.Nullable;

/** A zip archive. Its directory is at its end, so it is spooled; each entry is checked whole before it is read. */
final class Zip implements Archive {
    private static final String THING = "zip archive";

    /** Enough for a directory of the most entries allowed, each with a very long name. */
    private static final long DIRECTORY_BYTES = 8L << 20;

    private static final Set<Integer> METHODS = Set.of(
            ZipMethod.STORED.getCode(),
            ZipMethod.DEFLATED.getCode(),
            ZipMethod.ENHANCED_DEFLATED.getCode(),
            ZipMethod.BZIP2.getCode());

    private final Path file;
    private final ZipFile zip;
    private final List<ZipArchiveEntry> entries;
    private final Expansion expansion;
    private final long packedTotal;
    private int next;
    private volatile Reached reached = new Reached(0, 0, 1, null);

    private record Reached(
            long packedBefore,
            long packed,
            long size,
            @Nullable Content content) {}

    private Zip(Path file, ZipFile zip, Expansion expansion) {
        this.file = file;
        this.zip = zip;
        this.expansion = expansion;
        entries = Collections.list(zip.getEntries()).stream()
                .filter(entry -> !entry.isDirectory())
                .toList();
        packedTotal =
                entries.stream().mapToLong(ZipArchiveEntry::getCompressedSize).sum();
    }

    static Zip open(Content content, Expansion expansion, Resources resources) throws IOException {
        Path file = content.spool(resources);
        var channel = resources.add(new MeteredChannel(Files.newByteChannel(file), DIRECTORY_BYTES));
        try {
            ZipFile zip = resources.add(
                    ZipFile.builder().setSeekableByteChannel(channel).get());
            channel.lift();
            return new Zip(file, zip, expansion);
        } catch (IOException | RuntimeException e) {
            if (!channel.isOpen() && Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("Reading was interrupted");
            }
            throw channel.isSpent()
                    ? Archive.tooManyEntries()
                    : new BadFile(
                            "The " + (FileNames.ending(content.name()).equals("xlsx") ? "workbook" : THING)
                                    + " is cut short or damaged: its table of contents cannot be read. Send the whole file again.");
        }
    }

    Path file() {
        return file;
    }

    List<ZipArchiveEntry> entries() {
        return entries;
    }

    boolean has(String name) {
        return zip.getEntry(name) != null;
    }

    /** Whether an entry, which has been checked, holds this word in its first megabyte. */
    boolean mentions(String name, String word) throws IOException {
        return has(name)
                && new String(
                                new Content(name, () -> zip.getInputStream(zip.getEntry(name))).head(),
                                StandardCharsets.UTF_8)
                        .contains(word);
    }

    /** This archive, unless its table of contents already shows that it is past a limit. */
    Zip listed() throws BadFile {
        if (entries.size() > Limits.ARCHIVE_ENTRIES) {
            throw Archive.tooManyEntries();
        }
        return this;
    }

    /** From 0 to 1. */
    double progress() {
        Reached now = reached;
        Content content = now.content();
        double within = content == null ? 0 : (double) content.position() / Math.max(1, now.size());
        return (now.packedBefore() + within * now.packed()) / Math.max(1, packedTotal);
    }

    @Override
    public @Nullable Member next() {
        long before = reached.packedBefore() + reached.packed();
        if (next == entries.size()) {
            reached = new Reached(packedTotal, 0, 1, null);
            return null;
        }
        ZipArchiveEntry entry = entries.get(next++);
        reached = new Reached(before, entry.getCompressedSize(), entry.getSize(), null);
        return new Member(entry.getName(), entry.isUnixSymlink(), entry.getSize(), _ -> {
            check(entry, OutputStream.nullOutputStream());
            var content = new Content(entry.getName(), () -> zip.getInputStream(entry));
            reached = new Reached(before, entry.getCompressedSize(), entry.getSize(), content);
            return content;
        });
    }

    /** A file counts as a zip by how it starts, so what lies before this archive's first entry is another. */
    @Override
    public Optional<String> leftOut() {
        return zip.getFirstLocalFileHeaderOffset() > 0
                ? Optional.of("Several zip archives or workbooks are joined end to end in this file, and only the last"
                        + " was read. Send the others as files of their own.")
                : Optional.empty();
    }

    /** Of an entry that has been checked. */
    InputStream bytes(ZipArchiveEntry entry) throws IOException {
        return zip.getInputStream(entry);
    }

    /** Unpacks the entry past {@code watcher}. After this, its declared size and its bytes can be trusted. */
    void check(ZipArchiveEntry entry, OutputStream watcher) throws IOException {
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw new BadFile("The file is encrypted. Pack the archive again without a password.");
        }
        if (!METHODS.contains(entry.getMethod())) {
            throw new BadFile(
                    "The file is packed by a method that Sluice cannot unpack. Pack the archive again as a standard (deflate) zip.");
        }
        if (entry.getSize() > Expansion.allowed(entry.getCompressedSize())) {
            throw Expansion.tooLarge();
        }
        expansion.spend(entry.getSize());
        try (var in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            new WatchedStream(in) {
                @Override
                void passed(long total, boolean ended) throws BadFile {
                    if (total > entry.getSize() || (ended && in.getChecksum().getValue() != entry.getCrc())) {
                        throw BadFile.damaged(THING);
                    }
                }
            }.transferTo(watcher);
        } catch (IOException | RuntimeException e) {
            throw BadFile.from(e, THING);
        }
    }
}
