package dev.sluice.runtime.failure.index;

import dev.sluice.runtime.platform.mongo.Mongo;

/** The failure index in MongoDB: the stores to read from, and the writer through which they change. */
public record FailureIndex(
        FailedRecordStore records,
        FailureStore failures,
        TotalsStore totals,
        RunTotalsStore runs,
        FailureIndexWriter writer) {
    public static FailureIndex open(Mongo mongo) {
        var records = new FailedRecordStore(mongo.database());
        var failures = new FailureStore(mongo.database());
        var totals = new TotalsStore(mongo.database());
        var runs = new RunTotalsStore(mongo.database());
        return new FailureIndex(
                records, failures, totals, runs, new FailureIndexWriter(mongo, records, failures, totals, runs));
    }
}
