package dev.sluice.runtime.migration;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;

/** Gives each batch that was counted without the range of its message ids a range that holds every id. */
record CountedBatchRangesMigration(MongoDatabase database) implements Runnable {
    @Override
    public void run() {
        database.getCollection("traffic_batches")
                .updateMany(
                        Filters.exists("lowest", false),
                        Updates.combine(Updates.set("lowest", ""), Updates.set("highest", "\uffff")));
    }
}
