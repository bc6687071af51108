package dev.sluice.runtime.source.watch;

import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.source.FileSelection;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.Finding;
import dev.sluice.runtime.source.spi.Pull;
import dev.sluice.runtime.source.spi.PullDriver;
import dev.sluice.runtime.source.spi.PullException;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The driver for any connector that gives files. A subclass only opens its file system. */
public abstract class FilePullDriver<C extends Connector.Options> implements PullDriver<C, FileSelection> {
    private static final int MOST_ITEMS = 1000;
    private static final Comparator<FileInfo> FOLDERS_FIRST = Comparator.comparing(
                    (FileInfo entry) -> entry.kind() != FileInfo.Kind.FOLDER)
            .thenComparing(FileInfo::path, String.CASE_INSENSITIVE_ORDER)
            .thenComparing(FileInfo::path);

    private final FileNoteStore notes;
    private final InstantSource clock;

    protected FilePullDriver(MongoDatabase database, InstantSource clock) {
        this.notes = new FileNoteStore(database);
        this.clock = clock;
    }

    protected abstract FileAccess open(String name, C connector) throws PullException, InterruptedException;

    @Override
    public SourceApi.Listing browse(String name, C connector, @Nullable String path)
            throws PullException, InterruptedException {
        String given = Objects.requireNonNullElse(path, "");
        try (FileAccess access = open(name, connector)) {
            String folder = access.resolve(given);
            var first = new TreeSet<>(FOLDERS_FIRST);
            access.list(folder, entry -> {
                if (entry.kind() != FileInfo.Kind.OTHER && !entry.name().startsWith(".")) {
                    first.add(entry);
                }
                if (first.size() > MOST_ITEMS + 1) {
                    first.removeLast();
                }
            });
            return new SourceApi.Listing(
                    FilePaths.readable(folder),
                    first.stream().limit(MOST_ITEMS).map(FilePullDriver::item).toList(),
                    first.size() > MOST_ITEMS);
        } catch (IOException e) {
            throw FileErrors.fatal(given.isEmpty() ? "The top folder" : given, e);
        }
    }

    /** Of the newest file; or, if that is large and cannot be cut, of the newest small one. */
    @Override
    public SourceApi.SourceSample sample(String name, C connector, FileSelection source)
            throws PullException, InterruptedException {
        String reading = source.path();
        try (FileAccess access = open(name, connector)) {
            var folder = new WatchedFolder(access, source);
            List<FileInfo> files = folder.list(new FileErrors()).files();
            if (files.isEmpty()) {
                throw new PullException(noFiles(folder, source) + " Put one there, or change the pattern.");
            }
            files.sort(Comparator.comparing(FileInfo::modified).reversed());
            for (FileInfo file : files) {
                if (file.equals(files.getFirst()) || file.size() <= FileSampler.MOST_BYTES) {
                    reading = file.path();
                    Optional<SourceApi.SourceSample> sample = FileSampler.sample(access, file);
                    if (sample.isPresent()) {
                        return sample.get();
                    }
                }
            }
            throw new PullException(files.getFirst().name() + " is larger than " + (FileSampler.MOST_BYTES >> 20)
                    + " MB, and of a kind that cannot be cut short. Download it, and use that copy as the sample.");
        } catch (IOException e) {
            throw FileErrors.fatal(reading, e);
        }
    }

    @Override
    public void pull(Pull pull, C connector, FileSelection source) throws PullException, InterruptedException {
        try (FileAccess access = open(pull.connector(), connector)) {
            new FolderPull(pull, access, source, notes, clock).run();
        } catch (IOException e) {
            throw FileErrors.fatal(source.path(), e);
        }
    }

    @Override
    public void forget(String key) {
        notes.forget(key);
    }

    /** Lists each source's folder, and says what a pull would find there. */
    protected static List<Finding> checkFolders(FileAccess access, List<FileSelection> sources)
            throws InterruptedException {
        List<Finding> findings = new ArrayList<>();
        for (FileSelection source : sources) {
            try {
                findings.addAll(checkFolder(access, source));
            } catch (PullException e) {
                findings.add(e.finding());
            } catch (IOException e) {
                findings.add(FileErrors.fatal(source.path(), e).finding());
            }
        }
        return findings;
    }

    private static List<Finding> checkFolder(FileAccess access, FileSelection source)
            throws IOException, PullException {
        var folder = new WatchedFolder(access, source);
        var errors = new FileErrors();
        WatchedFolder.Listing listing = folder.list(errors);
        List<Finding> findings = new ArrayList<>();
        Optional<FileInfo> newest = listing.files().stream().max(Comparator.comparing(FileInfo::modified));
        if (newest.isEmpty()) {
            findings.add(Finding.good(noFiles(folder, source) + " The folder can be read."));
        } else {
            findings.add(Finding.good(String.format(
                    Locale.ROOT,
                    "%s holds %,d %s named %s. The newest is %s.",
                    FilePaths.readable(folder.root()),
                    listing.files().size(),
                    listing.files().size() == 1 ? "file" : "files",
                    source.pattern(),
                    newest.get().name())));
            try {
                access.open(newest.get()).close();
            } catch (IOException e) {
                errors.add(newest.get().path(), "read", e);
            }
        }
        if (listing.passedOver() > 0) {
            findings.add(Finding.note("Links, special files and empty files are not fetched. The folder has "
                    + listing.passedOver() + "."));
        }
        errors.summary().ifPresent(text -> findings.add(new Finding(Finding.Level.FAULT, text)));
        return findings;
    }

    private static String noFiles(WatchedFolder folder, FileSelection source) {
        return FilePaths.readable(folder.root()) + " holds no file named " + source.pattern() + " yet.";
    }

    private static SourceApi.Item item(FileInfo entry) {
        boolean isFile = entry.kind() == FileInfo.Kind.FILE;
        return new SourceApi.Item(
                entry.name(),
                FilePaths.readable(entry.path()),
                isFile ? SourceApi.ItemKind.FILE : SourceApi.ItemKind.FOLDER,
                isFile ? entry.size() : null,
                entry.modified(),
                null);
    }
}
