package dev.sluice.runtime.source.watch;

import dev.sluice.domain.format.io.FileNames;
import dev.sluice.domain.source.FileSelection;
import dev.sluice.domain.source.FileSelection.Afterwards;
import dev.sluice.domain.source.NamePattern;
import dev.sluice.runtime.source.spi.PullException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A source's folder: which of its files count, and how they are moved or deleted. */
final class WatchedFolder {
    private static final int MOST_ENTRIES = 500_000;
    private static final String RENAMED_SUFFIX = ".sluice-tmp";
    private static final Set<String> TEMPORARY_EXTENSIONS = Set.of(
            "part",
            "partial",
            "filepart",
            "tmp",
            "temp",
            "crdownload",
            "download",
            "opdownload",
            "crswap",
            "swp",
            "lock",
            "inprogress",
            "uploading",
            "writing",
            "_copying_");
    private static final Set<String> SYSTEM_FOLDERS = Set.of(
            "lost+found", "$recycle.bin", "system volume information", "@eadir", "#recycle", "#snapshot", "_temporary");
    private static final DateTimeFormatter TIME_PREFIX =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);

    private final FileAccess access;
    private final FileSelection selection;
    private final String root;
    private final @Nullable String destination;

    /** {@code passedOver} counts the links, special files and empty files whose names match. */
    record Listing(List<FileInfo> files, int passedOver) {}

    WatchedFolder(FileAccess access, FileSelection selection) throws IOException, PullException {
        this.access = access;
        this.selection = selection;
        this.root = access.resolve(selection.path());
        this.destination = selection.afterwards() == Afterwards.MOVE ? findDestination() : null;
    }

    String root() {
        return root;
    }

    /** With the name that its sender gave it. */
    String relativePath(FileInfo file) {
        return withoutSuffix(FilePaths.relative(file.path(), root));
    }

    /** The folder that files are moved to, relative to this one, if it lies in it. */
    Optional<String> innerDestination() {
        return Optional.ofNullable(destination)
                .filter(path -> FilePaths.isBelow(path, root))
                .map(path -> FilePaths.relative(path, root));
    }

    /** For a person who is waiting. */
    Listing list(FileErrors errors) throws IOException {
        return list(innerDestination().stream().toList(), errors, () -> {});
    }

    /** An empty file does not count, as a program may create its output long before it writes to it. */
    Listing list(Collection<String> skippedSubfolders, FileErrors errors, Runnable beforeEachFolder)
            throws IOException {
        var pattern = new NamePattern(selection.pattern());
        List<FileInfo> matching = new ArrayList<>();
        Deque<String> folders = new ArrayDeque<>(List.of(root));
        int[] entries = {0};
        while (!folders.isEmpty()) {
            String folder = folders.removeFirst();
            beforeEachFolder.run();
            try {
                access.list(folder, entry -> {
                    String name = withoutSuffix(entry.name());
                    if (entry.kind() != FileInfo.Kind.FOLDER) {
                        if (!name.isEmpty() && pattern.test(name) && !isTemporary(name)) {
                            matching.add(entry);
                            entries[0]++;
                        }
                    } else if (selection.subfolders()
                            && !isTemporary(name)
                            && skippedSubfolders.stream().noneMatch(relativePath(entry)::equalsIgnoreCase)) {
                        folders.add(entry.path());
                        entries[0]++;
                    }
                    if (entries[0] > MOST_ENTRIES) {
                        throw new IOException("It holds more than 500,000 matching files and subfolders. Move old ones"
                                + " away, or narrow the pattern.");
                    }
                });
            } catch (IOException e) {
                if (folder.equals(root) || entries[0] > MOST_ENTRIES) {
                    throw e;
                }
                if (!(e instanceof NoSuchFileException)) {
                    errors.add(folder, "read", e);
                }
            }
        }
        int all = matching.size();
        matching.removeIf(entry -> entry.kind() != FileInfo.Kind.FILE || entry.size() == 0);
        return new Listing(matching, all - matching.size());
    }

    /**
     * Moves or deletes the file, unless it has changed or gone. A sender can replace it at any moment, so it is first renamed,
     * and checked under that name. Listings include renamed files, so a later pull fetches or removes one that stays.
     */
    boolean remove(FileInfo file, Instant now) throws IOException {
        String target = destination == null ? null : freePath(FilePaths.child(destination, relativePath(file)), now);
        if (!access.find(file.path()).equals(Optional.of(file))) {
            return false;
        }
        String renamed = withoutSuffix(file.path()) + RENAMED_SUFFIX;
        if (!isRenamed(file)) {
            if (access.find(renamed).isPresent()) {
                throw new FileSystemException(renamed, null, renamed + " must go first. Sluice tries again.");
            }
            access.move(file.path(), renamed);
            if (access.find(renamed).filter(file::isSameAfterRenaming).isEmpty()) {
                return false;
            }
        }
        if (target == null) {
            access.delete(renamed);
        } else {
            access.move(renamed, target);
        }
        return true;
    }

    /** Whether {@link #remove} has renamed the file, and got no further. */
    static boolean isRenamed(FileInfo file) {
        return file.path().endsWith(RENAMED_SUFFIX);
    }

    private static String withoutSuffix(String path) {
        return path.endsWith(RENAMED_SUFFIX) ? path.substring(0, path.length() - RENAMED_SUFFIX.length()) : path;
    }

    /** A pattern that names a temporary extension asks for those files. */
    private boolean isTemporary(String name) {
        String extension = FileNames.extension(name);
        return FileNames.whyIgnored(name).isPresent()
                || name.endsWith("~")
                || SYSTEM_FOLDERS.contains(name.toLowerCase(Locale.ROOT))
                || (TEMPORARY_EXTENSIONS.contains(extension)
                        && !extension.equals(FileNames.extension(selection.pattern())));
    }

    private String freePath(String wanted, Instant now) throws IOException {
        String folder = FilePaths.parent(wanted);
        createFolders(folder);
        String path = wanted;
        for (int attempt = 1; access.find(path).isPresent(); attempt++) {
            String prefix = TIME_PREFIX.format(now) + (attempt == 1 ? "" : "." + attempt);
            path = FilePaths.child(folder, prefix + "-" + FilePaths.name(wanted));
        }
        return path;
    }

    /** Those who send files may also have made a link, so each folder below the watched one is looked at. */
    private void createFolders(String folder) throws IOException {
        if (folder.equals(root) || folder.equals("/")) {
            return;
        }
        Optional<FileInfo> found = access.find(folder);
        if (found.isEmpty() || FilePaths.isBelow(folder, root)) {
            createFolders(FilePaths.parent(folder));
        }
        if (found.isEmpty()) {
            access.createFolder(folder);
        } else if (found.get().kind() != FileInfo.Kind.FOLDER) {
            throw new FileSystemException(
                    folder, null, folder + " is a link or a file, and not a folder. Remove it, or change moveTo.");
        }
    }

    /** Links are followed only on the way to the watched folder, or outside it. */
    private String findDestination() throws IOException, PullException {
        String path = selection.moveTo().startsWith("/") ? "/" : root;
        for (String part : selection.moveTo().split("/", -1)) {
            if (part.equals("..")) {
                path = FilePaths.parent(path);
            } else if (!part.isEmpty() && !part.equals(".")) {
                path = FilePaths.child(path, part);
                if (!FilePaths.isBelow(path, root) && access.find(path).isPresent()) {
                    path = access.resolve(path);
                }
            }
        }
        if (path.equals(root) || (selection.subfolders() && FilePaths.isBelow(root, path))) {
            throw new PullException("moveTo leads to " + FilePaths.readable(path) + ", from where the files could be"
                    + " fetched again. Choose a folder of its own, such as done.");
        }
        return path;
    }
}
