package dev.sluice.benchmarks.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.model.Projections;
import dev.sluice.benchmarks.faults.SentRecords.ExpectedOutcome;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.BucketClient;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import io.minio.errors.MinioException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Compares what was sent to one pipeline with the target, the failures, their bucket, the receipts and the totals. */
final class Reconciler {
    private static final int EXAMPLES = 5;

    private final AdminApi api;
    private final OverviewApi.PipelineFigures pipeline;
    private final SentRecords sent;
    private final Map<String, List<String>> findings = new TreeMap<>();

    private Reconciler(AdminApi api, OverviewApi.PipelineFigures pipeline, SentRecords sent) {
        this.api = api;
        this.pipeline = pipeline;
        this.sent = sent;
    }

    /** A line for each kind of discrepancy, and none if all adds up. */
    static List<String> of(
            BenchRuntime runtime, TargetMongoServer target, OverviewApi.PipelineFigures pipeline, SentRecords sent)
            throws IOException, MinioException {
        var reconciler = new Reconciler(runtime.api(), pipeline, sent);
        List<JsonNode> failures = reconciler.openFailures();
        List<String> delivered = target.collection(reconciler.code())
                .find()
                .projection(Projections.include("uid"))
                .map(document -> document.getString("uid"))
                .into(new ArrayList<>());
        reconciler.records(
                delivered,
                failures.stream()
                        .map(log -> log.at("/originalInput/uid").asText())
                        .toList());
        reconciler.logs(runtime.bucket(runtime.store().failureBucket()), failures);
        reconciler.receipts();
        reconciler.totals(delivered.size(), failures.size());
        return reconciler.findings.entrySet().stream()
                .map(kind -> "%s: %d %s, such as %s"
                        .formatted(
                                reconciler.code(),
                                kind.getValue().size(),
                                kind.getKey(),
                                kind.getValue().stream()
                                        .sorted()
                                        .limit(EXAMPLES)
                                        .toList()))
                .toList();
    }

    /** Every outage is shorter than the runtime's outage timeout, so a good record must be delivered and never logged. */
    private void records(List<String> delivered, List<String> failed) {
        Map<String, ExpectedOutcome> found = new HashMap<>();
        Map.of(ExpectedOutcome.DELIVERED, delivered, ExpectedOutcome.FAILED, failed)
                .forEach((outcome, uids) -> {
                    for (String uid : uids) {
                        if (found.put(uid, outcome) != null) {
                            note("doubled", uid);
                        }
                    }
                });
        sent.acknowledged().forEach((uid, due) -> {
            if (due != ExpectedOutcome.FILTERED && !found.containsKey(uid)) {
                note("lost", uid);
            }
        });
        found.forEach((uid, outcome) -> {
            if (outcome
                    != sent.acknowledged().getOrDefault(uid, sent.unanswered().get(uid))) {
                note("misplaced", uid + " " + outcome);
            }
        });
    }

    private void logs(BucketClient bucket, List<JsonNode> failures) throws MinioException {
        Set<String> indexed = failures.stream()
                .map(log -> log.path("objectKey").asText())
                .collect(Collectors.toCollection(HashSet::new));
        for (String key : bucket.keys("")) {
            if (key.contains("/" + pipeline.summary().pipelineId() + "/") && !indexed.remove(key)) {
                note("logs without an open failure", key);
            }
        }
        indexed.forEach(key -> note("open failures without a log", key));
    }

    private void receipts() {
        Map<String, Map<String, ExpectedOutcome>> due = new HashMap<>(sent.files());
        RunApi.Query query = RunApi.Query.of(pipeline.summary().pipeline());
        RunApi.Receipts page;
        do {
            page = api.call(RunApi.LIST, query);
            for (RunApi.Receipt receipt : page.runs()) {
                Map<String, ExpectedOutcome> rows = due.remove(receipt.file());
                String said = summary(
                        receipt.status(), receipt.read(), receipt.delivered(), receipt.filtered(), receipt.failed());
                if (rows == null) {
                    note("receipts too many", receipt.file() + " " + said);
                } else if (!said.equals(summary(rows.values()))) {
                    note("wrong receipts", receipt.file() + " " + said + " for " + summary(rows.values()));
                }
            }
            query = query.page(page.next());
        } while (page.next() != null);
        due.keySet().forEach(key -> note("files without a receipt", key));
    }

    private void totals(long delivered, long failed) {
        long filtered = Collections.frequency(sent.acknowledged().values(), ExpectedOutcome.FILTERED);
        var due = new OverviewApi.Counts(delivered, filtered, failed);
        if (!pipeline.counts().equals(due)) {
            note("wrong totals", pipeline.counts() + " for " + due);
        }
        if (pipeline.openFailures() != failed) {
            note("wrong totals", pipeline.openFailures() + " open failures for " + failed);
        }
    }

    private List<JsonNode> openFailures() throws IOException {
        Selection open = Selection.of(pipeline.summary().pipeline().toString()).withStatuses(FailureStatus.OPEN);
        try (var lines = new BufferedReader(new InputStreamReader(
                api.download(FailureApi.EXPORT, new FailureApi.Export(open, FailureApi.Format.JSONL, null)),
                StandardCharsets.UTF_8))) {
            return lines.lines().map(line -> Json.read(line, JsonNode.class)).toList();
        }
    }

    private String code() {
        return pipeline.summary().pipeline().code();
    }

    private void note(String kind, String example) {
        findings.computeIfAbsent(kind, _ -> new ArrayList<>()).add(example);
    }

    private static String summary(Collection<ExpectedOutcome> rows) {
        int failed = Collections.frequency(rows, ExpectedOutcome.FAILED);
        return summary(
                failed == 0 ? RunApi.Status.SUCCEEDED : RunApi.Status.PARTIAL,
                rows.size(),
                Collections.frequency(rows, ExpectedOutcome.DELIVERED),
                Collections.frequency(rows, ExpectedOutcome.FILTERED),
                failed);
    }

    private static String summary(RunApi.Status status, long read, long delivered, long filtered, long failed) {
        return status.code() + " " + read + "=" + delivered + "+" + filtered + "+" + failed;
    }
}
