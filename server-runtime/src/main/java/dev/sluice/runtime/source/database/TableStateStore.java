package dev.sluice.runtime.source.database;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.ReplaceOptions;
import dev.sluice.domain.json.Json;
import java.util.Optional;
import org.bson.Document;

/** Stores each source's {@link TableState}, as JSON, which keeps every digit and any column's name. Thread-safe. */
final class TableStateStore {
    private static final String STATE = "state";

    private final MongoCollection<Document> states;

    TableStateStore(MongoDatabase database) {
        states = database.getCollection("pulledTables");
    }

    Optional<TableState> find(String source) {
        return Optional.ofNullable(states.find(Filters.eq(source)).first())
                .map(found -> Json.read(found.getString(STATE), TableState.class));
    }

    void save(ClientSession session, String source, TableState state) {
        states.replaceOne(
                session, Filters.eq(source), new Document(STATE, Json.text(state)), new ReplaceOptions().upsert(true));
    }

    void forget(String source) {
        states.deleteOne(Filters.eq(source));
    }
}
