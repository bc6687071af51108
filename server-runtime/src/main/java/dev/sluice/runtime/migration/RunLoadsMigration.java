package dev.sluice.runtime.migration;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.sluice.runtime.source.files.run.Repeat;
import dev.sluice.runtime.source.files.run.RunLoads;
import java.util.List;
import org.bson.conversions.Bson;

/** Gives each run of releases 1 to 3 its {@link RunLoads}. What such a run has delivered cannot be taken back. */
record RunLoadsMigration(MongoDatabase database) implements Runnable {
    private static final Bson UNCONVERTED = Filters.exists("loads", false);

    @Override
    public void run() {
        var runs = database.getCollection("runs");
        runs.updateMany(
                Filters.and(UNCONVERTED, RunReadingMigration.MAY_HAVE_SENT_ROWS),
                Updates.set(
                        "loads",
                        new RunLoads(1, List.of(), List.of(), List.of(), RunLoads.Gap.EARLIER_RELEASE, null, null)));
        runs.updateMany(UNCONVERTED, Updates.set("loads", RunLoads.NONE));
        // Replacing a run sets single fields of this, which must not be its only ones.
        runs.updateMany(Filters.exists("repeat", false), Updates.set("repeat", Repeat.NONE));
    }
}
