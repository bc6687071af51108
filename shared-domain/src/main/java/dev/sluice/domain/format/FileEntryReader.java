package dev.sluice.domain.format;

import dev.sluice.domain.format.archive.Archive;
import dev.sluice.domain.format.archive.ExpansionBudget;
import dev.sluice.domain.format.archive.GzipFile;
import dev.sluice.domain.format.archive.Packaging;
import dev.sluice.domain.format.archive.TarArchive;
import dev.sluice.domain.format.archive.ZipArchive;
import dev.sluice.domain.format.io.AmbiguousFileException;
import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.FileContent;
import dev.sluice.domain.format.io.FileSource;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.io.ResourceScope;
import dev.sluice.domain.format.io.SourceStream;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.DetectedFile;
import dev.sluice.domain.format.spi.FileFormat;
import dev.sluice.domain.format.spi.FileInput;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.ReadPlan;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file or an archive as a stream of entries, each with a stream of rows. One thread reads; any may ask for
 * {@link #bytesRead}. Closing deletes all temporary files.
 *
 * {@snippet :
 * try (var reading = new FileReading(source, plan)) {
 *     for (Entry entry = reading.next(); entry != null; entry = reading.next()) { ... }
 * }
 * }
 */
public final class FileEntryReader implements Closeable {
    private final FileSource source;
    private final ReadPlan plan;
    private final FileContent top;
    private final ExpansionBudget expansion;
    private final Deque<Level> archives = new ArrayDeque<>();
    private final Deque<LeftOut> leftOut = new ArrayDeque<>();
    private final ResourceScope current = new ResourceScope();
    private volatile @Nullable Archive outermost;
    private int entries;
    private int members;
    private boolean started;

    private record Level(String name, int layers, Archive archive, ResourceScope resources) {}

    /** These come after all other entries, whose numbers are part of message ids and must stay as they are. */
    private record LeftOut(String name, String reason) {}

    public FileEntryReader(FileSource source, ReadPlan plan) {
        this.source = source;
        this.plan = plan;
        this.top = new FileContent(source.name(), () -> new SourceStream(source));
        this.expansion = new ExpansionBudget(source.size());
    }

    /**
     * The next entry, or null after the last. There is always a first. This can take a while, since it may unpack or
     * read ahead. An {@link IOException} means that the store or the temporary folder failed, never that the file is bad.
     */
    public @Nullable FileEntry next() throws IOException {
        current.close();
        FileEntry entry = null;
        if (!started) {
            started = true;
            entry = open("", top, 0);
        }
        while (entry == null && !archives.isEmpty()) {
            entry = advance(archives.getLast());
        }
        if (entry == null && !leftOut.isEmpty()) {
            LeftOut part = leftOut.removeFirst();
            return new FileEntry.Rejected(entries++, part.name(), part.reason());
        }
        if (entry == null && entries == 0) {
            return new FileEntry.Rejected(
                    entries++, "", "The archive holds no files. Pack it again with the data files inside.");
        }
        return entry;
    }

    /** About how far into the source the rows given so far reach, for a progress bar. */
    public long bytesRead() {
        return outermost instanceof ZipArchive zip ? (long) (zip.progress() * source.size()) : top.position();
    }

    @Override
    public void close() throws IOException {
        try (var all = new ResourceScope()) {
            archives.forEach(level -> all.add(level.resources()));
            archives.clear();
            all.add(current);
        }
    }

    private @Nullable FileEntry advance(Level level) throws IOException {
        Archive.Member member;
        try {
            member = level.archive().next();
            if (member != null && ++members > ReadLimits.ARCHIVE_ENTRIES) {
                close();
                return new FileEntry.Rejected(
                        entries++, "", Archive.tooManyEntries().reason());
            }
        } catch (BadFileException e) {
            archives.removeLast().resources().close();
            return new FileEntry.Rejected(entries++, level.name(), e.reason());
        }
        if (member == null) {
            noteWhatIsLeftOut(level.name(), level.archive());
            archives.removeLast().resources().close();
            return null;
        }
        String name = level.name().isEmpty() ? member.name() : level.name() + "/" + member.name();
        Optional<String> reason = UnsupportedFiles.whySkipped(member, plan.options());
        if (reason.isPresent()) {
            return new FileEntry.Skipped(entries++, name, reason.get());
        }
        try {
            return open(name, member.unpacker().unpack(current), level.layers());
        } catch (BadFileException e) {
            return new FileEntry.Rejected(entries++, name, e.reason());
        }
    }

    /** Null if the content is an archive, which is then the one to go on with. */
    private @Nullable FileEntry open(String name, FileContent content, int layers) throws IOException {
        try {
            Packaging packaging = Packaging.of(content);
            if (packaging != Packaging.NONE && layers == ReadLimits.ARCHIVE_LAYERS) {
                throw new BadFileException("Archives lie more than " + ReadLimits.ARCHIVE_LAYERS
                        + " deep inside one another. Unpack the outer ones and send what is inside.");
            }
            return switch (packaging) {
                case NONE -> openFile(name, layers, content, null);
                case GZIP -> open(name, GzipFile.unpack(content, expansion), layers + 1);
                case TAR -> enter(name, layers, current.add(new TarArchive(content)));
                case ZIP -> openFile(name, layers, content, ZipArchive.open(content, expansion, current));
            };
        } catch (AmbiguousFileException e) {
            return new FileEntry.Ambiguous(entries++, name, e.reason());
        } catch (BadFileException e) {
            return new FileEntry.Rejected(entries++, name, e.reason());
        }
    }

    private @Nullable FileEntry enter(String name, int layers, Archive archive) {
        if (name.isEmpty() && layers == 0) {
            outermost = archive;
        }
        archives.addLast(new Level(name, layers + 1, archive, current.transfer()));
        return null;
    }

    private void noteWhatIsLeftOut(String name, Archive archive) {
        archive.whyPartUnread().ifPresent(reason -> leftOut.addLast(new LeftOut(name, reason)));
    }

    /** Null if the file is a zip that no format claims. Its members are then the next entries. */
    private @Nullable FileEntry openFile(String name, int layers, FileContent content, @Nullable ZipArchive zip)
            throws IOException {
        var file = new FileInput(content, zip, FailureExport.planFor(content, plan), current);
        Optional<FileFormat> format = FileFormats.choose(file);
        if (zip != null) {
            if (format.isEmpty()) {
                return enter(name, layers, zip.requireEntryLimit());
            }
            noteWhatIsLeftOut(name, zip);
        }
        DetectedFile detected = format.orElseThrow().open(file);
        FileOptions given = file.plan().options();
        FileOptions dialect = detected.dialect()
                .with(CommonOptions.DECIMAL_MARK, given.get(CommonOptions.DECIMAL_MARK))
                .with(CommonOptions.DATE_ORDER, given.get(CommonOptions.DATE_ORDER));
        var layout = new FileLayout(
                dialect,
                detected.header(),
                ColumnFormatDetector.formats(detected, file.plan()),
                detected.unreadParts());
        return new FileEntry.Opened(
                entries++,
                name,
                layout,
                new RowReader(current.add(detected.rows().get())));
    }
}
