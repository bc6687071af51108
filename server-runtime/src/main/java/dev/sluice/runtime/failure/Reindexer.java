package dev.sluice.runtime.failure;

import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Reindex;
import dev.sluice.domain.api.FailureApi.Reindexed;
import dev.sluice.domain.api.FailureApi.UnreadableObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Brings the index into line with the bucket while both stay in use: drops what the bucket has lost, takes in what the
 * index lacks, and counts afresh. All that it remembers between calls is in the cursor.
 */
final class Reindexer {
    private static final String CHECK = "check:";
    private static final String READ = "read:";
    private static final String COUNT = "count:";
    private static final int HELD_BYTES = 16 * 1024 * 1024;

    private final Index index;
    private final LogBucket bucket;

    Reindexer(Index index, LogBucket bucket) {
        this.index = index;
        this.bucket = bucket;
    }

    Reindexed next(Reindex request) {
        String cursor = Objects.requireNonNullElse(request.after(), CHECK);
        String after = cursor.substring(cursor.indexOf(':') + 1);
        return switch (cursor.substring(0, cursor.indexOf(':') + 1)) {
            case CHECK -> check(after);
            case READ -> read(after);
            case COUNT -> count(after);
            default -> throw FailureApi.wrongCursor();
        };
    }

    private Reindexed check(String after) {
        Map<String, DossierState> states = index.dossiers().after(after, Ledger.BATCH);
        List<String> keys = states.values().stream()
                .flatMap(state -> state.logs().stream())
                .map(LogRef::key)
                .toList();
        Set<String> lost = LogBucket.inParallel(keys, key -> Optional.of(key).filter(_ -> !bucket.has(key)))
                .flatMap(Optional::stream)
                .collect(Collectors.toSet());
        Map<String, List<String>> affected = states.values().stream()
                .filter(state -> state.logs().stream().anyMatch(log -> lost.contains(log.key())))
                .collect(Collectors.groupingBy(
                        DossierState::pipeline, Collectors.mapping(DossierState::messageId, Collectors.toList())));
        long removed = 0;
        for (Map.Entry<String, List<String>> shelf : affected.entrySet()) {
            List<String> messageIds = shelf.getValue();
            removed += index.ledger()
                    .change(
                            index.tallies().totals(shelf.getKey()).orElseThrow().shelf(),
                            messageIds,
                            (open, _) -> messageIds.stream()
                                    .mapToInt(messageId -> open.apply(messageId).forget(lost))
                                    .sum());
        }
        return new Reindexed(
                0,
                0,
                removed,
                List.of(),
                states.size() < Ledger.BATCH ? READ : CHECK + Collections.max(states.keySet()));
    }

    private Reindexed read(String after) {
        List<LogBucket.Listed> objects = bucket.list(after, Ledger.BATCH);
        List<UnreadableObject> unreadable = new ArrayList<>();
        List<Sighting> held = new ArrayList<>();
        long added = 0;
        long bytes = 0;
        for (Iterator<StoredLog> logs = LogBucket.inParallel(objects, object -> bucket.read(object))
                        .iterator();
                logs.hasNext(); ) {
            switch (logs.next()) {
                case StoredLog.Unusable(String key, String reason) ->
                    unreadable.add(new UnreadableObject(key, "It " + reason + "."));
                case StoredLog.Found found -> {
                    held.add(found.sighting());
                    bytes += found.sighting().ref().bytes();
                }
            }
            if (bytes > HELD_BYTES || !logs.hasNext()) {
                added += adopt(held);
                held.clear();
                bytes = 0;
            }
        }
        return new Reindexed(
                objects.size(),
                added,
                0,
                unreadable,
                objects.size() < Ledger.BATCH ? COUNT : READ + objects.getLast().key());
    }

    private long adopt(List<Sighting> sightings) {
        Map<Shelf, Map<String, List<Sighting>>> shelves = sightings.stream()
                .collect(Collectors.groupingBy(
                        sighting -> Shelf.of(sighting.log()),
                        Collectors.groupingBy(sighting -> sighting.log().messageId())));
        long added = 0;
        for (Map.Entry<Shelf, Map<String, List<Sighting>>> shelf : shelves.entrySet()) {
            Map<String, List<Sighting>> messages = shelf.getValue();
            added += index.ledger()
                    .change(
                            shelf.getKey(),
                            messages.keySet(),
                            (open, _) -> messages.entrySet().stream()
                                    .mapToInt(message ->
                                            open.apply(message.getKey()).adopt(message.getValue()))
                                    .sum());
        }
        return added;
    }

    private Reindexed count(String after) {
        Optional<Shelf> next = index.tallies().totals().stream()
                .map(TallyStore.Totals::shelf)
                .filter(shelf -> shelf.key().compareTo(after) > 0)
                .min(Comparator.comparing(Shelf::key));
        next.ifPresent(index.ledger()::recount);
        return new Reindexed(
                0, 0, 0, List.of(), next.map(shelf -> COUNT + shelf.key()).orElse(null));
    }
}
