package dev.sluice.domain.format;

import dev.sluice.domain.format.archive.Archive;
import dev.sluice.domain.format.archive.ExpansionBudget;
import dev.sluice.domain.format.archive.GzipFile;
import dev.sluice.domain.format.archive.Packaging;
import dev.sluice.domain.format.archive.TarArchive;
import dev.sluice.domain.format.archive.ZipArchive;
import dev.sluice.domain.format.columns.ColumnCheck;
import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.FileContent;
import dev.sluice.domain.format.io.FileSource;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.io.ResourceScope;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.DetectedFile;
import dev.sluice.domain.format.spi.FileFormat;
import dev.sluice.domain.format.spi.FileInput;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.QuestionException;
import dev.sluice.domain.format.spi.ReadPlan;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file or an archive as a stream of entries, each with a stream of rows. One thread reads; any may ask for
 * {@link #bytesRead}. Closing deletes all temporary files.
 *
 * {@snippet :
 * try (var reader = new FileEntryReader(source, plan)) {
 *     for (FileEntry entry = reader.next(); entry != null; entry = reader.next()) { ... }
 * }
 * }
 */
public final class FileEntryReader implements Closeable {
    private static final String IGNORED = "The file option ignore names it.";

    private final FileSource source;
    private final ReadPlan plan;
    private final ColumnCheck columnCheck;
    private final FileContent sourceContent;
    private final ExpansionBudget expansion;
    private final Deque<OpenArchive> archives = new ArrayDeque<>();
    private final Deque<UnreadRest> unreadParts = new ArrayDeque<>();
    private final ResourceScope entryResources = new ResourceScope();
    private volatile @Nullable Archive outermost;
    private int entryCount;
    private int memberCount;
    private boolean started;

    /** By field, the formats that the last file and the members so far have shown. They settle the next member. */
    private final Map<String, String> formats;

    private record OpenArchive(String name, int layers, Archive archive, ResourceScope resources) {}

    /** A part of an archive that was not read. It is reported last, because entry numbers are part of message ids. */
    private record UnreadRest(String name, String reason) {}

    public FileEntryReader(FileSource source, ReadPlan plan) {
        this.source = source;
        this.plan = plan;
        this.formats = new HashMap<>(plan.history().lastFile().formats());
        this.columnCheck = new ColumnCheck(plan, FailureExport.ID_COLUMN);
        this.sourceContent = FileContent.of(source);
        this.expansion = new ExpansionBudget(source.size());
    }

    /**
     * The next entry, or null after the last. Every file has at least one. This can take a while, since it may unpack
     * or read ahead. An {@link IOException} means that the store or the temporary folder failed, never that the file is
     * bad.
     */
    public @Nullable FileEntry next() throws IOException {
        entryResources.close();
        FileEntry entry = null;
        if (!started) {
            started = true;
            entry = open("", sourceContent, 0);
        }
        while (entry == null && !archives.isEmpty()) {
            entry = nextMember(archives.getLast());
        }
        if (entry == null && !unreadParts.isEmpty()) {
            UnreadRest part = unreadParts.removeFirst();
            return new FileEntry.Rejected(entryCount++, part.name(), part.reason());
        }
        if (entry == null && entryCount == 0) {
            return new FileEntry.Rejected(
                    entryCount++, "", "The archive holds no files. Pack it again with the data files inside.");
        }
        return entry;
    }

    /** About how far into the source the rows given so far reach, for a progress bar. */
    public long bytesRead() {
        return outermost instanceof ZipArchive zip ? (long) (zip.progress() * source.size()) : sourceContent.position();
    }

    @Override
    public void close() throws IOException {
        try (var all = new ResourceScope()) {
            archives.forEach(parent -> all.add(parent.resources()));
            archives.clear();
            all.add(entryResources);
        }
    }

    private @Nullable FileEntry nextMember(OpenArchive parent) throws IOException {
        Archive.Member member;
        try {
            member = parent.archive().next();
            if (member != null && ++memberCount > ReadLimits.ARCHIVE_ENTRIES) {
                close();
                return new FileEntry.Rejected(
                        entryCount++, "", Archive.tooManyEntries().reason());
            }
        } catch (BadFileException e) {
            archives.removeLast().resources().close();
            return new FileEntry.Rejected(entryCount++, parent.name(), e.reason());
        }
        if (member == null) {
            noteUnreadPart(parent.name(), parent.archive());
            archives.removeLast().resources().close();
            return null;
        }
        String name = parent.name().isEmpty() ? member.name() : parent.name() + "/" + member.name();
        FileEntry entry = openMember(name, member, parent.layers());
        // An ignored inner archive is entered all the same, so that the entries after it keep their numbers.
        if (entry != null && isIgnored(name)) {
            return new FileEntry.Skipped(entry.number(), name, IGNORED);
        }
        return entry instanceof FileEntry.Ambiguous asked
                ? new FileEntry.Ambiguous(asked.number(), name, ArchiveMembers.orIgnore(asked.question(), name))
                : entry;
    }

    private boolean isIgnored(String name) {
        return Stream.concat(Stream.of(name), archives.stream().map(OpenArchive::name))
                .anyMatch(path -> !path.isEmpty() && plan.ignores(path));
    }

    private @Nullable FileEntry openMember(String name, Archive.Member member, int layers) throws IOException {
        Optional<String> reason = ArchiveMembers.whySkipped(member, name, plan);
        try {
            if (reason.isEmpty()) {
                FileContent content = member.unpacker().unpack(entryResources);
                reason = ArchiveMembers.isNamedAsData(name, plan)
                        ? reason
                        : ArchiveMembers.whySkipped(content, name, plan);
                if (reason.isEmpty()) {
                    return open(name, content, layers);
                }
            }
            return new FileEntry.Skipped(entryCount++, name, reason.get());
        } catch (QuestionException e) {
            return new FileEntry.Ambiguous(entryCount++, name, e.question());
        } catch (BadFileException e) {
            return new FileEntry.Rejected(entryCount++, name, e.reason());
        }
    }

    /** Null if the content is an archive. Its members are then the next entries. */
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
                case TAR -> enterArchive(name, layers, entryResources.add(new TarArchive(content)));
                case ZIP -> openFile(name, layers, content, ZipArchive.open(content, expansion, entryResources));
            };
        } catch (QuestionException e) {
            return new FileEntry.Ambiguous(entryCount++, name, e.question());
        } catch (BadFileException e) {
            return new FileEntry.Rejected(entryCount++, name, e.reason());
        }
    }

    private @Nullable FileEntry enterArchive(String name, int layers, Archive archive) {
        if (name.isEmpty() && layers == 0) {
            outermost = archive;
        }
        archives.addLast(new OpenArchive(name, layers + 1, archive, entryResources.transfer()));
        return null;
    }

    private void noteUnreadPart(String name, Archive archive) {
        archive.whyPartUnread().ifPresent(reason -> unreadParts.addLast(new UnreadRest(name, reason)));
    }

    /** Null if the file is a zip that no format claims. Its members are then the next entries. */
    private @Nullable FileEntry openFile(String name, int layers, FileContent content, @Nullable ZipArchive zip)
            throws IOException {
        // The files of one archive may differ, so its encoding does not apply to those that are Unicode.
        ReadPlan ownPlan = name.isEmpty()
                ? plan
                : plan.withLastFormats(formats)
                        .withAnsweredEncoding(plan.options().get(CommonOptions.ENCODING));
        var file = FileInput.of(content, zip, FailureExport.planFor(content, zip, ownPlan), entryResources);
        Optional<FileFormat> format = FileFormats.choose(file);
        if (zip != null) {
            if (format.isEmpty()) {
                return enterArchive(name, layers, zip.requireEntryLimit());
            }
            noteUnreadPart(name, zip);
        }
        if (isIgnored(name)) {
            return new FileEntry.Skipped(entryCount++, name, IGNORED);
        }
        if (!plan.includes(name)) {
            UnsupportedFiles.refuseOtherText(file);
        }
        ColumnCheck.Passed checked = columnCheck.check(format.orElseThrow().open(file), name);
        DetectedFile detected = checked.file();
        if (detected.header().indexOf(FailureExport.ID_COLUMN) == 0) {
            // A workbook shows only now that it holds corrections, whose values the pipeline's plan does not describe.
            file = new FileInput(
                    content, zip, file.decoded(), zip == null ? file.plan() : ReadPlan.PLAIN, entryResources);
        }
        FileOptions given = file.plan().options();
        FileOptions dialect = detected.dialect()
                .with(CommonOptions.DECIMAL_MARK, given.get(CommonOptions.DECIMAL_MARK))
                .with(CommonOptions.DATE_ORDER, given.get(CommonOptions.DATE_ORDER));
        var layout = new FileLayout(
                dialect,
                detected.header(),
                ColumnFormatDetector.formats(detected, file.plan(), source.arrived()),
                detected.unreadParts());
        formats.putAll(layout.establishedFormats());
        return new FileEntry.Opened(
                entryCount++,
                name,
                layout,
                checked.columns(),
                new RowReader(
                        entryResources.add(detected.rows().get()),
                        new UnreadPartCheck(format.orElseThrow(), file, detected)));
    }
}
