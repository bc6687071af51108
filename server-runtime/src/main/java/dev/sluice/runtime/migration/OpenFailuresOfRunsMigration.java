package dev.sluice.runtime.migration;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.MergeOptions;
import java.util.List;

/** Counts the open failures of each run, which releases up to 3 did not. */
record OpenFailuresOfRunsMigration(MongoDatabase database) implements Runnable {
    @Override
    public void run() {
        database.getCollection("failures")
                .aggregate(List.of(
                        Aggregates.match(Filters.in("status", "open", "replaying")),
                        Aggregates.unwind("$runs"),
                        Aggregates.group(
                                "$runs", Accumulators.sum("open", 1L), Accumulators.first("pipeline", "$pipeline")),
                        Aggregates.merge(
                                "failure_runs",
                                new MergeOptions().whenMatched(MergeOptions.WhenMatched.KEEP_EXISTING))))
                .toCollection();
    }
}
