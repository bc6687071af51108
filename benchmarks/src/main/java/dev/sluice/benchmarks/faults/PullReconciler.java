package dev.sluice.benchmarks.faults;

import com.mongodb.client.MongoCollection;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.client.AdminApi;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bson.Document;

/** Compares what was written for one source with its target, its receipts, its totals and what is left at the source. */
final class PullReconciler {
    private PullReconciler() {}

    /** A line for each kind of discrepancy, and none if all adds up. */
    static List<String> of(
            AdminApi api, SourceWriter writer, MongoCollection<Document> target, OverviewApi.PipelineFigures figures)
            throws IOException {
        var findings = new Findings();
        long stored = records(writer, target, findings);
        long delivered = 0;
        for (RunApi.Receipt receipt : Reconciler.allReceipts(api, writer.pipeline())) {
            delivered += receipt.delivered();
            // A file that was fetched twice would be a duplicate, and add no rows.
            if (receipt.status() != RunApi.Status.SUCCEEDED || receipt.delivered() != receipt.read()) {
                findings.note("wrong receipts", receipt.file() + " " + receipt.status() + " " + receipt.reason());
            }
        }
        if (delivered != stored || !figures.counts().equals(new OverviewApi.Counts(stored, 0, 0))) {
            findings.note("wrong totals", delivered + " in receipts and " + figures.counts() + " for " + stored);
        }
        writer.checkPlace(findings);
        return findings.lines(writer.name);
    }

    /** Returns how many the target holds. */
    private static long records(SourceWriter writer, MongoCollection<Document> target, Findings findings) {
        Set<String> found = new HashSet<>();
        long stored = 0;
        for (Document record : target.find()) {
            stored++;
            String uid = String.valueOf(record.get("uid"));
            if (!found.add(uid)) {
                findings.note("doubled", uid);
            } else if (!writer.written.contains(uid) && !writer.unanswered.contains(uid)) {
                findings.note("never written", uid);
            } else if (!SourceWriter.noteOf(uid).equals(record.get("note"))) {
                findings.note("changed", uid);
            }
        }
        writer.written.stream().filter(uid -> !found.contains(uid)).forEach(uid -> findings.note("lost", uid));
        return stored;
    }
}
