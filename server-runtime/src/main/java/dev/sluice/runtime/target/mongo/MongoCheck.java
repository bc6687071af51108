package dev.sluice.runtime.target.mongo;

import com.mongodb.MongoException;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.MongoKind.MongoTarget;
import dev.sluice.runtime.target.mongo.notes.DocumentVersion;
import java.util.ArrayList;
import java.util.List;

/** Finds out whether a database can be written to, without changing it. */
final class MongoCheck {
    private MongoCheck() {}

    static List<Finding> run(String name, MongoDatabase database, List<MongoTarget> targets) {
        try {
            List<String> series = database.listCollections()
                    .filter(Filters.eq("type", "timeseries"))
                    .map(collection -> collection.getString("name"))
                    .into(new ArrayList<>());
            for (MongoTarget target : targets.isEmpty() ? List.of(new MongoTarget("sluice", List.of())) : targets) {
                if (!series.contains(target.collection())) {
                    // An update that matches nothing needs the permission of a write, and creates no collection.
                    database.getCollection(target.collection())
                            .updateOne(Filters.in("_id", List.of()), Updates.set(DocumentVersion.ARRIVED, ""));
                } else if (!target.keyFields().isEmpty()) {
                    return List.of(Finding.fault(MongoProblems.keyedTimeSeries(target)));
                }
            }
            return List.of(Finding.good("Connected, and allowed to write to the database " + database.getName() + "."));
        } catch (MongoException e) {
            return List.of(Finding.fault(MongoProblems.outage(name, e)));
        }
    }
}
