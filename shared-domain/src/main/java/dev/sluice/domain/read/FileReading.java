package dev.sluice.domain.read;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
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
public final class FileReading implements Closeable {
    private final FileSource source;
    private final ReadPlan plan;
    private final Content top;
    private final Expansion expansion;
    private final Deque<Level> archives = new ArrayDeque<>();
    private final Deque<LeftOut> leftOut = new ArrayDeque<>();
    private final Resources current = new Resources();
    private volatile @Nullable Archive outermost;
    private int entries;
    private int members;
    private boolean started;

    private record Level(String name, int layers, Archive archive, Resources resources) {}

    /** These come after all other entries, whose numbers are part of message ids and must stay as they are. */
    private record LeftOut(String name, String reason) {}

    public FileReading(FileSource source, ReadPlan plan) {
        this.source = source;
        this.plan = plan;
        this.top = new Content(source.name(), () -> new StoreStream(source));
        this.expansion = new Expansion(source.size());
    }

    /**
     * The next entry, or null after the last. There is always a first. This can take a while, since it may unpack or
     * read ahead. An {@link IOException} means that the store or the temporary folder failed, never that the file is bad.
     */
    public @Nullable Entry next() throws IOException {
        current.close();
        Entry entry = null;
        if (!started) {
            started = true;
            entry = open("", top, 0);
        }
        while (entry == null && !archives.isEmpty()) {
            entry = advance(archives.getLast());
        }
        if (entry == null && !leftOut.isEmpty()) {
            LeftOut part = leftOut.removeFirst();
            return new Entry.Rejected(entries++, part.name(), part.reason());
        }
        if (entry == null && entries == 0) {
            return new Entry.Rejected(
                    entries++, "", "The archive holds no files. Pack it again with the data files inside.");
        }
        return entry;
    }

    /** About how far into the source the rows given so far reach, for a progress bar. */
    public long bytesRead() {
        return outermost instanceof Zip zip ? (long) (zip.progress() * source.size()) : top.position();
    }

    @Override
    public void close() throws IOException {
        try (var all = new Resources()) {
            archives.forEach(level -> all.add(level.resources()));
            archives.clear();
            all.add(current);
        }
    }

    private @Nullable Entry advance(Level level) throws IOException {
        Archive.Member member;
        try {
            member = level.archive().next();
            if (member != null && ++members > Limits.ARCHIVE_ENTRIES) {
                close();
                return new Entry.Rejected(
                        entries++, "", Archive.tooManyEntries().reason());
            }
        } catch (BadFile e) {
            archives.removeLast().resources().close();
            return new Entry.Rejected(entries++, level.name(), e.reason());
        }
        if (member == null) {
            noteWhatIsLeftOut(level.name(), level.archive());
            archives.removeLast().resources().close();
            return null;
        }
        String name = level.name().isEmpty() ? member.name() : level.name() + "/" + member.name();
        Optional<String> reason = member.whySkipped(plan.options());
        if (reason.isPresent()) {
            return new Entry.Skipped(entries++, name, reason.get());
        }
        try {
            return open(name, member.unpacker().unpack(current), level.layers());
        } catch (BadFile e) {
            return new Entry.Rejected(entries++, name, e.reason());
        }
    }

    /** Null if the content is an archive, which is then the one to go on with. */
    private @Nullable Entry open(String name, Content content, int layers) throws IOException {
        try {
            Packaging packaging = Packaging.of(content, plan.options());
            if (packaging != Packaging.NONE && layers == Limits.ARCHIVE_LAYERS) {
                throw new BadFile("Archives lie more than " + Limits.ARCHIVE_LAYERS
                        + " deep inside one another. Unpack the outer ones and send what is inside.");
            }
            return switch (packaging) {
                case NONE -> {
                    ReadPlan own = FailureExport.planFor(content, plan);
                    yield readable(name, TextFile.open(content, own), own);
                }
                case GZIP -> open(name, Gzip.unpack(content, expansion), layers + 1);
                case TAR -> enter(name, layers, current.add(new Tar(content)));
                case ZIP -> {
                    Zip zip = Zip.open(content, expansion, current);
                    if (!Workbook.isOne(zip)) {
                        yield enter(name, layers, zip.listed());
                    }
                    noteWhatIsLeftOut(name, zip);
                    yield readable(name, Workbook.open(zip, plan, current), plan);
                }
            };
        } catch (AmbiguousFile e) {
            return new Entry.Ambiguous(entries++, name, e.reason());
        } catch (BadFile e) {
            return new Entry.Rejected(entries++, name, e.reason());
        }
    }

    private @Nullable Entry enter(String name, int layers, Archive archive) {
        if (name.isEmpty() && layers == 0) {
            outermost = archive;
        }
        archives.addLast(new Level(name, layers + 1, archive, current.handOver()));
        return null;
    }

    private void noteWhatIsLeftOut(String name, Archive archive) {
        archive.leftOut().ifPresent(reason -> leftOut.addLast(new LeftOut(name, reason)));
    }

    private Entry readable(String name, Table table, ReadPlan own) throws IOException {
        Layout layout = table.layout().withFormats(ReadAhead.formats(table, own));
        Cursor cursor = current.add(table.rows().open());
        return new Entry.Opened(entries++, name, layout, new Rows() {
            @Override
            public @Nullable Row next() throws IOException, DamagedFileException {
                try {
                    return cursor.next();
                } catch (BadFile e) {
                    throw new DamagedFileException(e.reason());
                }
            }

            @Override
            public List<String> passedOver() {
                return cursor.passedOver();
            }
        });
    }
}
