package dev.sluice.runtime.ops.doctor;

import dev.sluice.domain.api.RuntimeApi.Finding;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.source.files.intake.HiddenFolders;
import dev.sluice.runtime.source.files.raw.BucketListing;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.Receipts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Looks in the three buckets for objects that hide a folder of the same name from listings. */
public record HiddenFileChecks(ObjectStore store, HiddenFolders hiddenFolders, Receipts receipts) {
    private static final String CHECK = "listing";
    private static final Duration TIME_FOR_EACH_BUCKET = Duration.ofSeconds(4);
    private static final int MOST_NAMED = 5;

    /** In the failure and data buckets: an organisation's folder, a project's, and a pipeline's or a target's. */
    private static final int OWN_LEVELS = 3;

    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        try {
            checkRaw(bucket(store.rawBucket()), findings);
            for (String name : List.of(store.failureBucket(), store.dataBucket())) {
                checkOwn(bucket(name), "", 1, Instant.now().plus(TIME_FOR_EACH_BUCKET), findings);
            }
        } catch (ApiException e) {
            findings.add(new Finding(CHECK, true, "The buckets could not be listed. " + e.getMessage()));
        }
        return findings.isEmpty() ? List.of(new Finding(CHECK, true, "no object is known to hide a folder")) : findings;
    }

    private void checkRaw(RawBucket raw, List<Finding> findings) {
        Instant deadline = Instant.now().plus(TIME_FOR_EACH_BUCKET);
        Set<String> hiding = new LinkedHashSet<>();
        List<String> possible = new ArrayList<>();
        for (BucketListing.Page page : raw.under("")) {
            hiding.addAll(hiddenFolders.among(page));
            List<ObjectVersion> suspects = page.current().stream()
                    .filter(object -> HiddenFolders.looksLikeFolder(object) && !hiding.contains(object.key()))
                    .toList();
            receipts.withRuns(suspects).stream()
                    .filter(UploadApi.RawObject::unclaimed)
                    .forEach(object -> possible.add(object.key()));
            if (page.next() != null && Instant.now().isAfter(deadline)) {
                findings.add(new Finding(
                        CHECK,
                        true,
                        raw.name() + " is too large to look through now. Each sweep does, and tells the log."));
                break;
            }
        }
        hiding.forEach(key -> findings.add(new Finding(CHECK, false, raw.describeHiding(key))));
        if (!possible.isEmpty()) {
            findings.add(new Finding(
                    CHECK,
                    true,
                    "On MinIO, an object hides a folder of the same name. These in " + raw.name()
                            + " have no file type and no run, so check that none is meant as a folder: "
                            + String.join(", ", possible.subList(0, Math.min(MOST_NAMED, possible.size())))
                            + (possible.size() > MOST_NAMED
                                    ? " and " + (possible.size() - MOST_NAMED) + " more"
                                    : "")));
        }
    }

    /** Every object that Sluice writes has an ending. */
    private static void checkOwn(RawBucket bucket, String folder, int level, Instant deadline, List<Finding> findings) {
        BucketListing.Page page = bucket.folder(folder, null);
        page.entries().stream()
                .map(BucketListing.Listed::version)
                .filter(HiddenFolders::looksLikeFolder)
                .map(ObjectVersion::key)
                .distinct()
                .filter(key -> bucket.listsNothingUnder(key + "/"))
                .forEach(key -> findings.add(new Finding(CHECK, false, bucket.describeHiding(key))));
        for (String inner : page.folders()) {
            if (level < OWN_LEVELS && Instant.now().isBefore(deadline)) {
                checkOwn(bucket, inner, level + 1, deadline, findings);
            }
        }
    }

    private RawBucket bucket(String name) {
        return new RawBucket(store.asyncClient(), name);
    }
}
