package dev.sluice.benchmarks.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Projections;
import dev.sluice.benchmarks.faults.SentRecords.ExpectedOutcome;
import dev.sluice.benchmarks.faults.SentRecords.TakenBack;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.BucketClient;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.TargetCounts;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import io.minio.errors.MinioException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.Document;

/** Compares what was sent to one pipeline with the target, the failures, their bucket, the receipts and the totals. */
final class Reconciler {
    private final AdminApi api;
    private final OverviewApi.PipelineFigures pipeline;
    private final SentRecords sent;
    private final Map<String, ExpectedOutcome> takenBack;
    private final Findings findings = new Findings();

    private Reconciler(AdminApi api, OverviewApi.PipelineFigures pipeline, SentRecords sent) {
        this.api = api;
        this.pipeline = pipeline;
        this.sent = sent;
        this.takenBack = sent.rowsTakenBack();
    }

    /** A line for each kind of discrepancy, and none if all adds up. */
    static List<String> of(
            BenchRuntime runtime, TargetMongoServer target, OverviewApi.PipelineFigures pipeline, SentRecords sent)
            throws IOException, MinioException {
        var reconciler = new Reconciler(runtime.api(), pipeline, sent);
        List<JsonNode> failures = reconciler.failures(FailureStatus.OPEN);
        List<String> delivered = target.collection(reconciler.code())
                .find()
                .projection(Projections.include("uid"))
                .map(document -> document.getString("uid"))
                .into(new ArrayList<>());
        reconciler.records(delivered, failures.stream().map(Reconciler::uid).toList());
        reconciler.slots(target.collection(reconciler.code() + "_slots"));
        reconciler.logs(
                runtime.bucket(runtime.store().failureBucket()),
                Stream.concat(failures.stream(), reconciler.archived().stream()).toList());
        reconciler.receipts();
        reconciler.totals(delivered.size(), failures.size());
        return reconciler.findings.lines(reconciler.code());
    }

    static List<RunApi.Receipt> allReceipts(AdminApi api, PipelineRef pipeline) {
        List<RunApi.Receipt> all = new ArrayList<>();
        RunApi.Query query = RunApi.Query.of(pipeline);
        RunApi.Receipts page;
        do {
            page = api.call(RunApi.LIST, query);
            all.addAll(page.runs());
            query = query.page(page.next());
        } while (page.next() != null);
        return all;
    }

    /** Every outage is shorter than the runtime's outage timeout, so a good record must be delivered and never logged. */
    private void records(List<String> delivered, List<String> failed) {
        Map<String, ExpectedOutcome> found = new HashMap<>();
        Map.of(ExpectedOutcome.DELIVERED, delivered, ExpectedOutcome.FAILED, failed)
                .forEach((outcome, uids) -> {
                    for (String uid : uids) {
                        if (found.put(uid, outcome) != null) {
                            findings.note("doubled", uid);
                        }
                    }
                });
        sent.acknowledged().forEach((uid, due) -> {
            if (due != ExpectedOutcome.FILTERED && !found.containsKey(uid) && !takenBack.containsKey(uid)) {
                findings.note("lost", uid);
            }
        });
        found.forEach((uid, outcome) -> {
            if (takenBack.containsKey(uid)) {
                findings.note("left behind", uid + " " + outcome);
            } else if (outcome
                    != sent.acknowledged().getOrDefault(uid, sent.unanswered().get(uid))) {
                findings.note("misplaced", uid + " " + outcome);
            }
        });
    }

    /** The failures of the files that were taken back, each of which must be archived. */
    private List<JsonNode> archived() throws IOException {
        List<JsonNode> archived = failures(FailureStatus.ARCHIVED).stream()
                .filter(failure -> takenBack.containsKey(uid(failure)))
                .toList();
        Set<String> uids = archived.stream().map(Reconciler::uid).collect(Collectors.toSet());
        takenBack.forEach((uid, outcome) -> {
            if (outcome == ExpectedOutcome.FAILED && !uids.contains(uid)) {
                findings.note("not archived", uid);
            }
        });
        return archived;
    }

    /** A record's folder has one log, and one more for each repeat. A request with no answer may have started one. */
    private void logs(BucketClient bucket, List<JsonNode> failures) throws MinioException {
        Map<String, List<String>> byRecord = bucket.keys("").stream()
                .filter(key -> key.contains("/" + pipeline.summary().pipelineId() + "/"))
                .collect(Collectors.groupingBy(Reconciler::folder, HashMap::new, Collectors.toList()));
        for (JsonNode failure : failures) {
            String key = failure.path("objectKey").asText();
            List<String> logs = Objects.requireNonNullElse(byRecord.remove(folder(key)), List.of());
            int repeats = sent.repeats().getOrDefault(uid(failure), 0);
            if (!logs.contains(key)) {
                findings.note("failures without a log", key);
            } else if (logs.size() < 1 + Math.min(1, repeats) || logs.size() > 1 + repeats) {
                findings.note(
                        "wrong histories",
                        uid(failure) + " has " + logs.size() + " logs after " + repeats + " repeats");
            }
        }
        byRecord.keySet().forEach(folder -> findings.note("logs without an open failure", folder));
    }

    private static String folder(String key) {
        return key.substring(0, key.lastIndexOf('/'));
    }

    private void slots(MongoCollection<Document> collection) {
        Map<Integer, String> due = sent.slots();
        for (Document row : collection.find()) {
            String uid = due.remove(row.get("slot", Number.class).intValue());
            if (!row.getString("uid").equals(uid)) {
                findings.note("wrong keyed rows", row.getString("uid") + " for " + uid);
            }
        }
        due.values().forEach(uid -> findings.note("keyed rows lost", uid));
    }

    private void receipts() {
        Map<String, SentFile> due = new HashMap<>(sent.files());
        for (RunApi.Receipt receipt : allReceipts(api, pipeline.summary().pipeline())) {
            SentFile file = due.remove(receipt.file());
            Summary said = Summary.of(receipt);
            if (file == null) {
                findings.note("receipts too many", receipt.file() + " " + said);
            } else if (!said.equals(Summary.due(file, sent))) {
                findings.note("wrong receipts", receipt.file() + " " + said + " for " + Summary.due(file, sent));
            }
        }
        due.keySet().forEach(key -> findings.note("files without a receipt", key));
    }

    /** The totals are of traffic: what was taken back stays in them, and a repeat adds nothing. */
    private void totals(long delivered, long failed) {
        var due = new OverviewApi.Counts(
                delivered + Collections.frequency(takenBack.values(), ExpectedOutcome.DELIVERED),
                Collections.frequency(sent.acknowledged().values(), ExpectedOutcome.FILTERED),
                failed + Collections.frequency(takenBack.values(), ExpectedOutcome.FAILED));
        if (!pipeline.counts().equals(due)) {
            findings.note("wrong totals", pipeline.counts() + " for " + due);
        }
        if (pipeline.openFailures() != failed) {
            findings.note("wrong totals", pipeline.openFailures() + " open failures for " + failed);
        }
    }

    private List<JsonNode> failures(FailureStatus status) throws IOException {
        Selection chosen =
                Selection.of(pipeline.summary().pipeline().toString()).withStatuses(status);
        try (var lines = new BufferedReader(new InputStreamReader(
                api.download(FailureApi.EXPORT, new FailureApi.Export(chosen, FailureApi.Format.JSONL, null)),
                StandardCharsets.UTF_8))) {
            return lines.lines().map(line -> Json.read(line, JsonNode.class)).toList();
        }
    }

    private String code() {
        return pipeline.summary().pipeline().code();
    }

    private static String uid(JsonNode failure) {
        return failure.at("/originalInput/uid").asText();
    }

    /**
     * What a receipt is held to.
     *
     * @param inserted at the target without keys
     * @param keyed the rows that were inserted, replaced or skipped at the target with keys
     * @param removed by its undo from the target without keys, if an undo has ended it
     */
    private record Summary(
            RunApi.Status status,
            long read,
            long delivered,
            long filtered,
            long failed,
            long open,
            long inserted,
            long keyed,
            long removed,
            boolean replaced) {
        static Summary of(RunApi.Receipt receipt) {
            TargetCounts plain = receipt.targets().get("out");
            TargetCounts keyed = receipt.targets().get("latest");
            return new Summary(
                    receipt.status(),
                    receipt.read(),
                    receipt.delivered(),
                    receipt.filtered(),
                    receipt.failed(),
                    receipt.open(),
                    plain == null ? 0 : plain.inserted(),
                    keyed == null ? 0 : keyed.inserted() + keyed.replaced() + keyed.skipped(),
                    Optional.ofNullable(receipt.undo()).filter(_ -> receipt.status() == RunApi.Status.UNDONE).stream()
                            .flatMap(undo -> undo.targets().stream())
                            .filter(target -> target.target().equals("out"))
                            .mapToLong(UndoApi.TargetUndo::removed)
                            .sum(),
                    receipt.replacedBy() != null);
        }

        static Summary due(SentFile file, SentRecords sent) {
            Collection<ExpectedOutcome> rows = file.rows().values();
            TakenBack how = sent.takenBack().get(file.key());
            int delivered = Collections.frequency(rows, ExpectedOutcome.DELIVERED);
            int failed = Collections.frequency(rows, ExpectedOutcome.FAILED);
            RunApi.Status loaded = failed == 0 ? RunApi.Status.SUCCEEDED : RunApi.Status.PARTIAL;
            return new Summary(
                    how == null ? loaded : RunApi.Status.UNDONE,
                    rows.size(),
                    delivered,
                    Collections.frequency(rows, ExpectedOutcome.FILTERED),
                    failed,
                    how == null ? failed : 0,
                    delivered,
                    file.slots().size(),
                    how == TakenBack.UNDONE ? delivered : 0,
                    how == TakenBack.REPLACED);
        }
    }
}
