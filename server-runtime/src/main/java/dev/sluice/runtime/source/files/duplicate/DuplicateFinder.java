package dev.sluice.runtime.source.files.duplicate;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.runtime.source.files.answer.ReadHistoryStore;
import dev.sluice.runtime.source.files.raw.ObjectGoneException;
import dev.sluice.runtime.source.files.raw.ObjectSource;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.FileClaims;
import dev.sluice.runtime.source.files.run.Repeat;
import dev.sluice.runtime.source.files.run.RepeatRules;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Looks among a pipeline's claims for the content of a run's object. A large object is read for its digest only
 * if the pipeline has loaded another of the same size, and a small one is fetched once. Thread-safe.
 */
public record DuplicateFinder(RunStore store, RawBucket bucket, RepeatRules rules, ReadHistoryStore histories) {

    /** The earlier load of this content. An object that the run has begun to deliver, or has loaded before, has none. */
    public Optional<Duplicate> find(Run run, ObjectSource source, ReadPlan plan) throws IOException {
        ObjectVersion object = source.version();
        if (!source.hasCheapDigest()
                && (!store.claims().anyOtherUsed(run.pipelineId(), object) || isSettled(run, object))) {
            return Optional.empty();
        }
        return amongClaims(run, source, plan).filter(_ -> !isSettled(run, object));
    }

    /**
     * Marks the object's claim as used, unless a copy has been marked since {@link #find}. Each run marks first and looks
     * afterwards, so one of two copies always sees the other; if both do, only one gives way.
     */
    public Optional<Duplicate> markUsedUnlessDuplicate(Run run, ObjectSource source, ReadPlan plan) throws IOException {
        ObjectVersion object = source.version();
        if (!store.claims().markUsed(run, object, source.sha256())
                || !(source.hasCheapDigest() || store.claims().anyOtherUsed(run.pipelineId(), object))) {
            return Optional.empty();
        }
        Optional<Duplicate> found;
        do {
            found = amongClaims(run, source, plan);
        } while (found.isPresent() && !store.giveWay(run, object, found.get().earlierObject()));
        return found;
    }

    /** The duplicates among the objects of a bulk upload: of earlier runs' files, and of one another. */
    public List<Duplicate> findAll(Run run, List<ObjectVersion> objects, ReadPlan plan) throws IOException {
        Map<Long, List<ObjectVersion>> bySize = objects.stream().collect(Collectors.groupingBy(ObjectVersion::size));
        Set<Long> loadedSizes = store.claims().usedSizes(run.pipelineId(), bySize.keySet());
        Set<ObjectVersion> alike = bySize.values().stream()
                .flatMap(sameSize -> possibleCopies(sameSize).stream())
                .collect(Collectors.toSet());
        Map<String, ObjectVersion> firstByDigest = new HashMap<>();
        List<Duplicate> found = new ArrayList<>();
        for (ObjectVersion object : objects) {
            if ((loadedSizes.contains(object.size()) || alike.contains(object)) && !isSettled(run, object)) {
                ObjectSource source = bucket.source(object);
                Optional<Duplicate> earlier = amongClaims(run, source, plan);
                ObjectVersion first = source.sha256()
                        .map(digest -> firstByDigest.putIfAbsent(digest, object))
                        .orElse(null);
                if (earlier.isPresent()) {
                    found.add(earlier.get());
                } else if (first != null && SameRecords.in(source, plan, plan)) {
                    found.add(new Duplicate(run, object, run, first));
                }
            }
        }
        return found;
    }

    /**
     * ETags tell objects apart if they were uploaded in the same number of parts. Where they mislead, as in an encrypted
     * bucket, the copy is still found when its turn comes.
     */
    private static List<ObjectVersion> possibleCopies(List<ObjectVersion> sameSize) {
        long partCounts = sameSize.stream()
                .map(object -> object.etag().replaceFirst("^[^-]*", ""))
                .distinct()
                .count();
        return partCounts > 1
                ? sameSize
                : sameSize.stream().collect(Collectors.groupingBy(ObjectVersion::etag)).values().stream()
                        .filter(group -> group.size() > 1)
                        .flatMap(List::stream)
                        .toList();
    }

    /** Whether the version is another run's to load, or this run has passed the check with it and delivered since. */
    private boolean isSettled(Run run, ObjectVersion object) {
        boolean begun = run.position().current() != null || run.position().entry() > 0;
        boolean checked = run.repeat().phase() != null && run.repeat().phase() != RunApi.Phase.CHECK;
        return store.claims()
                .find(run.pipelineId(), object)
                .filter(claim -> !claim.runId().equals(run.id())
                        || (claim.used() && (begun || checked || hasLoadedSameRows(run))))
                .isPresent();
    }

    /** A repeat with another sheet is another load, which a second run may have done. */
    private boolean hasLoadedSameRows(Run run) {
        Repeat.Before before = run.repeat().before();
        return run.hasEarlierLoad()
                && (before == null
                        || !run.repeat().isChecking()
                        || rules.findsSameRows(
                                run, before, run.optionsWithAnswers(), rules.version(run, run.execution())));
    }

    private Optional<Duplicate> amongClaims(Run run, ObjectSource source, ReadPlan plan) throws IOException {
        Optional<String> digest = digest(source);
        if (digest.isEmpty()) {
            return Optional.empty();
        }
        for (FileClaims.Claim claim : store.claims().othersUsed(run.pipelineId(), source.version(), digest.get())) {
            Run earlier = store.find(claim.runId())
                    .filter(other -> other.mayHaveDelivered() || other.id().equals(run.id()))
                    .filter(other -> !other.id().equals(run.repeat().replaces()))
                    .orElse(null);
            ObjectVersion object = store.objectById(claim.objectId()).orElse(null);
            if (earlier != null
                    && object != null
                    && (claim.sha256() != null || hasSameBytes(run, object, source))
                    && SameRecords.in(source, plan, planOf(earlier))) {
                return Optional.of(new Duplicate(run, source.version(), earlier, object));
            }
        }
        return Optional.empty();
    }

    /** For an object that has not been read to its end, so that its claim has no digest yet. */
    private boolean hasSameBytes(Run run, ObjectVersion other, ObjectSource source) throws IOException {
        Optional<String> digest = digest(bucket.source(other));
        digest.ifPresent(found -> store.claims().setDigest(run.pipelineId(), other, found));
        return digest.isPresent()
                ? digest.equals(source.sha256())
                : other.etag().equals(source.version().etag());
    }

    private ReadPlan planOf(Run run) {
        String id = run.pipelineId();

        Integer revision = run.reading().revision();
        return run.readPlan(
                rules.version(run, run.execution()), histories.revision(id, Objects.requireNonNullElse(revision, 0)));
    }

    /** Empty if the object is gone. */
    private static Optional<String> digest(ObjectSource source) throws IOException {
        try {
            return Optional.of(source.computeSha256());
        } catch (IOException e) {
            var _ = ObjectGoneException.reasonBehind(e);
            return Optional.empty();
        }
    }
}
