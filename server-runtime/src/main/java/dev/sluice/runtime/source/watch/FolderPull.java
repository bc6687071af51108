package dev.sluice.runtime.source.watch;

import dev.sluice.domain.source.FileSelection;
import dev.sluice.domain.source.FileSelection.Afterwards;
import dev.sluice.runtime.source.spi.Pull;
import dev.sluice.runtime.source.spi.PullException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * One pull of a folder. A version of a file is noted when it is first seen, fetched when it has been still for long
 * enough, committed together with its note, and only then moved or deleted. The next pull goes on from any of these.
 */
final class FolderPull {
    /** Times in whole seconds may rise in steps of two. A file is watched for longer, so that any later write shows. */
    private static final Duration COARSE_TIME_STEP = Duration.ofMillis(2100);

    private static final Duration FINE_TIME_STEP = Duration.ofMillis(50);
    private static final int NOTES_PER_COMMIT = 1000;
    private static final int OBJECTS_PER_COMMIT = 100;
    private static final Duration TIME_PER_COMMIT = Duration.ofSeconds(2);
    /** What has been fetched is committed before a file of this size is begun. */
    private static final long LARGE_FILE_BYTES = 16 << 20;

    private final Pull pull;
    private final FileAccess access;
    private final FileSelection selection;
    private final FileNoteStore store;
    private final InstantSource clock;
    private final WatchedFolder folder;
    private final FileErrors errors = new FileErrors();

    private final List<@Nullable Long> checksums;
    private final List<String> destinations;
    private final Set<Integer> unfinishedGroups = new HashSet<>();
    private @Nullable Duration comeBackIn;

    private final List<Pull.Stored> uncommittedObjects = new ArrayList<>();
    private final Map<String, @Nullable FileNote> uncommittedNotes = new HashMap<>();
    private final List<NotedFile> toRemoveAfterCommit = new ArrayList<>();
    private Instant lastCommit;

    private record NotedFile(FileInfo file, FileNote note) {}

    FolderPull(Pull pull, FileAccess access, FileSelection selection, FileNoteStore store, InstantSource clock)
            throws IOException, PullException {
        this.pull = pull;
        this.access = access;
        this.selection = selection;
        this.store = store;
        this.clock = clock;
        this.folder = new WatchedFolder(access, selection);
        FileNoteStore.Summary summary = store.summary(pull.key());
        this.checksums = new ArrayList<>(summary.checksums());
        this.destinations = Stream.concat(summary.destinations().stream(), folder.innerDestination().stream())
                .distinct()
                .toList();
        this.lastCommit = clock.instant();
    }

    void run() throws IOException, PullException, InterruptedException {
        List<FileInfo> files =
                folder.list(destinations, errors, pull::noteProgress).files();
        long[] listed = new long[FileNote.GROUPS];
        files.forEach(file -> listed[FileNote.groupOf(idOf(file))] += versionOf(file));
        Set<Integer> changed = Set.copyOf(IntStream.range(0, FileNote.GROUPS)
                .filter(group -> !Long.valueOf(listed[group]).equals(checksums.get(group)))
                .boxed()
                .toList());
        if (!changed.isEmpty()) {
            changed.forEach(group -> checksums.set(group, null));
            fetchAll(keepStill(observe(files, changed)));
            changed.stream()
                    .filter(group -> !unfinishedGroups.contains(group))
                    .forEach(group -> checksums.set(group, listed[group]));
            commit();
        }
        if (comeBackIn != null) {
            pull.comeBackIn(comeBackIn);
        }
        Optional<String> failure = errors.summary();
        if (failure.isPresent()) {
            throw new PullException(failure.get());
        }
    }

    /** Brings the notes of these groups up to date. Returns the files that are still to be fetched or removed. */
    private List<NotedFile> observe(List<FileInfo> files, Set<Integer> groups) {
        Instant now = clock.instant();
        Map<String, FileNote> notes = store.read(pull.key(), groups);
        files.stream().filter(WatchedFolder::isRenamed).forEach(file -> followRenaming(file, notes));
        List<NotedFile> open = new ArrayList<>();
        for (FileInfo file : files) {
            String id = idOf(file);
            if (groups.contains(FileNote.groupOf(id))) {
                FileNote known = notes.remove(id);
                FileNote note = known != null && stillHolds(known, file, now)
                        ? known.withMissingSince(null)
                        : new FileNote(id, versionOf(file), now, known == null ? null : known.fetched(), null);
                if (!note.equals(known)) {
                    write(id, note);
                }
                if (note.stillSince() != null || isToRemove(note)) {
                    open.add(new NotedFile(file, note));
                }
            }
        }
        // A missing file may only be on a share that is not mounted, so what was fetched of it is remembered. One that
        // was to be removed is forgotten, as a pull may have been broken off just after removing it.
        boolean listedAll = errors.summary().isEmpty();
        notes.values().stream()
                .filter(note -> note.missingSince() == null)
                .forEach(note -> write(
                        note.id(),
                        note.fetched() == null || (listedAll && isToRemove(note)) ? null : note.withMissingSince(now)));
        return open;
    }

    /** The note goes with the file, so that whatever has come under its former name is a new delivery. */
    private void followRenaming(FileInfo file, Map<String, FileNote> notes) {
        FileNote former = notes.containsKey(idOf(file)) ? null : notes.remove(hashOfPath(file));
        if (former != null) {
            FileNote note = former.withId(idOf(file));
            notes.put(note.id(), note);
            uncommittedNotes.put(note.id(), note);
            write(former.id(), null);
        }
    }

    /** A wait begins again if the file was away meanwhile, or if the clock has been set back. */
    private boolean stillHolds(FileNote note, FileInfo file, Instant now) {
        return note.version() == versionOf(file)
                && (note.stillSince() == null
                        || (note.missingSince() == null && !note.stillSince().isAfter(now)));
    }

    /** Waits for the files that are nearly due, and leaves the rest to a later pull. Returns the oldest first. */
    private List<NotedFile> keepStill(List<NotedFile> open) throws InterruptedException {
        Instant now = clock.instant();
        List<NotedFile> due = new ArrayList<>();
        Duration longestWait = Duration.ZERO;
        for (NotedFile next : open) {
            Instant since = next.note().stillSince();
            Duration wait = since == null ? Duration.ZERO : Duration.between(now, since.plus(stillFor(next.file())));
            if (wait.compareTo(COARSE_TIME_STEP) > 0) {
                postpone(next, wait);
            } else {
                due.add(next);
                longestWait = max(longestWait, wait);
            }
        }
        Thread.sleep(longestWait);
        due.sort(Comparator.comparing(
                NotedFile::file, Comparator.comparing(FileInfo::modified).thenComparing(FileInfo::path)));
        return due;
    }

    private void fetchAll(List<NotedFile> due) throws IOException, PullException, InterruptedException {
        for (NotedFile next : due) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (uncommittedObjects.size() >= OBJECTS_PER_COMMIT
                    || next.file().size() >= LARGE_FILE_BYTES
                    || clock.instant().isAfter(lastCommit.plus(TIME_PER_COMMIT))) {
                commitAndRemove();
            }
            try {
                FileNote note = next.note().stillSince() == null ? next.note() : fetch(next);
                if (isToRemove(note)) {
                    toRemoveAfterCommit.add(new NotedFile(next.file(), note));
                }
            } catch (FileTransfer.ChangedException | NoSuchFileException e) {
                postpone(next, COARSE_TIME_STEP);
            } catch (ConnectionLostException e) {
                commit();
                throw e;
            } catch (IOException e) {
                unfinishedGroups.add(FileNote.groupOf(next.note().id()));
                errors.add(next.file().path(), "read", e);
            }
        }
        if (!toRemoveAfterCommit.isEmpty()) {
            commitAndRemove();
        }
    }

    /** A file that may only have been touched is read for its digest first, so that no object is made of it. */
    private FileNote fetch(NotedFile next) throws IOException, PullException, InterruptedException {
        FileInfo file = next.file();
        var transfer = new FileTransfer(access, file, pull);
        FileNote.Fetched content = next.note().fetched();
        if (content != null && content.size() == file.size()) {
            transfer.digest();
        }
        if (content == null || !content.sha256().equals(transfer.sha256())) {
            uncommittedObjects.add(transfer.store(FilePaths.readable(folder.relativePath(file))));
            content = new FileNote.Fetched(file.size(), transfer.sha256(), selection.afterwards() != Afterwards.LEAVE);
        }
        FileNote note = next.note().dealtWith(content);
        write(note.id(), note);
        return note;
    }

    /** A file that Sluice has removed is forgotten, so whatever comes under its name next is a new delivery. */
    private void commitAndRemove() throws IOException {
        commit();
        for (NotedFile next : toRemoveAfterCommit) {
            pull.noteProgress();
            try {
                if (folder.remove(next.file(), clock.instant())) {
                    write(next.note().id(), null);
                } else {
                    postpone(next, COARSE_TIME_STEP);
                }
            } catch (IOException e) {
                errors.add(
                        next.file().path(),
                        (selection.afterwards() == Afterwards.MOVE ? "moved" : "deleted") + " after it was fetched",
                        e);
            }
            // The group no longer has the files that were listed, or has one that must be tried again.
            unfinishedGroups.add(FileNote.groupOf(next.note().id()));
        }
        toRemoveAfterCommit.clear();
    }

    private void write(String id, @Nullable FileNote note) {
        uncommittedNotes.put(id, note);
        if (uncommittedNotes.size() >= NOTES_PER_COMMIT) {
            commit();
        }
    }

    private void commit() {
        var summary = new FileNoteStore.Summary(checksums, destinations);
        pull.commit(
                List.copyOf(uncommittedObjects),
                null,
                session -> store.write(session, pull.key(), summary, uncommittedNotes));
        uncommittedObjects.clear();
        uncommittedNotes.clear();
        lastCommit = clock.instant();
    }

    private void postpone(NotedFile file, Duration wait) {
        unfinishedGroups.add(FileNote.groupOf(file.note().id()));
        // The longest, so that one more pull takes all that this one has seen.
        comeBackIn = comeBackIn == null ? wait : max(comeBackIn, wait);
    }

    private boolean isToRemove(FileNote note) {
        return selection.afterwards() != Afterwards.LEAVE
                && note.fetched() != null
                && note.fetched().toRemove();
    }

    private Duration stillFor(FileInfo file) {
        return max(
                selection.stillFor(),
                file.modified().get(ChronoField.NANO_OF_SECOND) == 0 ? COARSE_TIME_STEP : FINE_TIME_STEP);
    }

    private String idOf(FileInfo file) {
        return hashOfPath(file) + (WatchedFolder.isRenamed(file) ? "-renamed" : "");
    }

    /** By the path within the folder, so that a folder that has moved is not fetched again. */
    private String hashOfPath(FileInfo file) {
        return HexFormat.of().formatHex(DigestUtils.sha256(FilePaths.toBytes(folder.relativePath(file))), 0, 16);
    }

    /** By the server and the whole path, so that a file of another folder is never taken for this one without being read. */
    private long versionOf(FileInfo file) {
        String facts = access.server() + file.path() + "\0" + file.size() + " " + nanos(file.modified()) + " "
                + nanos(file.changed());
        return MurmurHash3.hash128x64(FilePaths.toBytes(facts))[0];
    }

    private static String nanos(Instant time) {
        return time.getEpochSecond() + "." + time.getNano();
    }

    private static Duration max(Duration first, Duration second) {
        return first.compareTo(second) > 0 ? first : second;
    }
}
