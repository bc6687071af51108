package dev.sluice.runtime.migration;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;

/** Marks the pipeline versions that {@code apply} made. Releases up to 3 told them from others only by their note. */
record AppliedVersionsMigration(MongoDatabase database) implements Runnable {
    @Override
    public void run() {
        database.getCollection("pipelineVersions")
                .updateMany(Filters.eq("note", "Applied from a bundle"), Updates.set("madeByApply", true));
    }
}
