package dev.sluice.runtime.target.mongo.history;

import dev.sluice.runtime.target.mongo.notes.DocumentVersion;
import dev.sluice.runtime.target.mongo.notes.NoteEditor;
import dev.sluice.runtime.target.mongo.notes.NoteEntry;
import dev.sluice.runtime.target.mongo.notes.NotedWrite.State;
import dev.sluice.runtime.target.mongo.notes.WritePosition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * The versions of one key's document, the latest first. The first is in the collection. Its {@code _arrived} names the
 * write that made it, whose note holds the version before, and so on. The history ends with a write that inserted the
 * document, or with a version that no load's note accounts for, such as an event's.
 */
public final class DocumentHistory {
    /**
     * One version, and the write that made it.
     *
     * @param entry null for a version that no load accounts for, or that is too old to matter to the reader
     * @param edited whether a person has changed the document since that write
     */
    public record Version(
            DocumentVersion document,
            String arrived,
            @Nullable NoteEntry entry,
            boolean edited) {
        public boolean isOf(Set<String> logs) {
            return entry != null && logs.contains(entry.log());
        }

        public boolean isLeaving() {
            return entry != null && entry.write().isLeaving();
        }
    }

    private final DocumentKey key;
    private final String since;
    private final List<Version> versions = new ArrayList<>(2);
    private @Nullable DocumentVersion unread;

    /** Writes that arrived before {@code since} are not looked up. */
    public DocumentHistory(DocumentKey key, Optional<RawBsonDocument> stored, String since) {
        this.key = key;
        this.since = since;
        this.unread = stored.map(DocumentVersion.Whole::new).orElse(null);
    }

    /** Follows all the histories, with one query for each step that they take. */
    public static void read(Collection<DocumentHistory> histories, NoteEditor notes) {
        List<DocumentHistory> open = new ArrayList<>(histories);
        while (true) {
            open.removeIf(DocumentHistory::endsHere);
            if (open.isEmpty()) {
                return;
            }
            notes.read(open.stream()
                    .map(history -> WritePosition.ofArrival(history.nextUnread().arrived())));
            open.forEach(history -> history.follow(notes));
        }
    }

    /** The time with which an order of arrival starts. It sorts before all that arrived at that time. */
    public static String timeOf(String arrived) {
        return arrived.substring(0, arrived.indexOf(' ') + 1);
    }

    public DocumentKey key() {
        return key;
    }

    public List<Version> versions() {
        return versions;
    }

    /** The document in the collection. */
    public @Nullable RawBsonDocument stored() {
        return versions.isEmpty()
                ? null
                : ((DocumentVersion.Whole) versions.getFirst().document()).document();
    }

    /** For a version that is known to have one. */
    public NoteEntry entry(int index) {
        return Objects.requireNonNull(versions.get(index).entry());
    }

    /** The number of versions if none matches. */
    public int indexOf(int from, Predicate<Version> wanted) {
        int index = from;
        while (index < versions.size() && !wanted.test(versions.get(index))) {
            index++;
        }
        return index;
    }

    public boolean has(Predicate<Version> wanted) {
        return indexOf(0, wanted) < versions.size();
    }

    /**
     * The collection and the notes are not read at one moment, so a write may seem to be missing from a history that was
     * being changed. It is really missing if two readings in a row give the same summary.
     */
    public List<Object> summary() {
        return versions.stream()
                .<Object>map(version ->
                        List.of(version.arrived(), version.document().fingerprint(), version.entry() != null))
                .toList();
    }

    private boolean endsHere() {
        if (unread != null) {
            String arrived = unread.arrived();
            if (arrived.isEmpty() || arrived.compareTo(since) < 0) {
                versions.add(new Version(unread, arrived, null, false));
                unread = null;
            }
        }
        return unread == null;
    }

    private void follow(NoteEditor notes) {
        DocumentVersion document = nextUnread();
        String arrived = document.arrived();
        int fingerprint = document.fingerprint();
        NoteEntry maker = notes.at(WritePosition.ofArrival(arrived)).stream()
                .filter(entry -> entry.write().made(fingerprint)
                        ? entry.write().isOpen()
                        : entry.write().state() == State.WRITTEN && wasEdited(entry, document) && isOfThisKey(entry))
                .filter(entry -> !has(version -> entry.equals(version.entry())))
                .max(Comparator.comparing((NoteEntry entry) -> entry.write().made(fingerprint))
                        .thenComparingLong(entry -> entry.write().content().rank()))
                .orElse(null);
        versions.add(new Version(
                document, arrived, maker, maker != null && !maker.write().made(fingerprint)));
        unread = maker == null ? null : maker.write().before();
    }

    /** A load that reads a file again may give the same row another key. */
    private boolean isOfThisKey(NoteEntry entry) {
        DocumentKey written =
                DocumentKey.of(Objects.requireNonNull(entry.write().content().key()));
        return !Collections.disjoint(written.combinations(), key.combinations());
    }

    /** Whether the document comes from this write, and is neither as it left it nor as it found it. */
    public static boolean wasEdited(NoteEntry entry, DocumentVersion document) {
        DocumentVersion before = entry.write().before();
        return document.arrived().equals(entry.position().toString())
                && !entry.write().made(document.fingerprint())
                && (before == null || before.fingerprint() != document.fingerprint());
    }

    private DocumentVersion nextUnread() {
        return Objects.requireNonNull(unread);
    }
}
