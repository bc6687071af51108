package dev.sluice.desktop.testkit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.json.Json;

/** Receipts for view models' tests. */
public final class SampleReceipts {
    private SampleReceipts() {}

    /** A run of {@code acme/markets/prices} with nothing read, but for the JSON {@code members}. */
    public static Receipt of(String runId, Status status, String members) {
        ObjectNode receipt = Json.read("""
                {"file": "acme/markets/prices.a.pipeline.csv", "name": "a.csv", "pipeline": "acme/markets/prices",
                 "targets": {}, "notes": [], "files": [], "createdAt": "2026-03-01T00:00:00Z"}""", ObjectNode.class);
        receipt.put("runId", runId)
                .put("status", status.code())
                .setAll(Json.read("{" + members + "}", ObjectNode.class));
        return Json.read(Json.text(receipt), Receipt.class);
    }
}
