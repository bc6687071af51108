package dev.sluice.runtime.source.files.undo;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.ReplaceOptions;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.PostgresKind.PostgresTarget;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.secret.Vault;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Has PostgreSQL forget the loads of deleted pipelines, also if it is down at the time. The notes of other targets are in
 * Sluice's own database. Any number of processes may do this at once.
 */
public final class DeletedLoads {

    private static final Duration GIVE_UP = Duration.ofDays(30);

    /** A deletion that has not been decided by then was refused, or has died. */
    private static final Duration LONGEST_DELETION = Duration.ofHours(1);

    /**
     * A pipeline that is about to be deleted, or has been. A stored format.
     *
     * @param tables encrypted JSON, as a connector has secrets
     */
    public record Pending(String pipelineId, String pipeline, Instant since, String tables) {}

    private record Table(
            List<String> targetIds, String name, JsonNode connector, PostgresTarget target, Set<String> loads) {}

    private final MongoCollection<Pending> pending;
    private final LoadStore store;
    private final LoadRemover remover;
    private final Vault vault;

    DeletedLoads(Mongo mongo, LoadRemover remover, Vault vault) {
        this.pending = mongo.database().getCollection("deleted_loads", Pending.class);
        this.store = new LoadStore(mongo);
        this.remover = remover;
        this.vault = vault;
    }

    /** Stores where the notes are, while the pipeline and its connectors still exist. */
    void remember(LivePipeline pipeline) {
        Map<String, JsonNode> connectors =
                remover.connectors().definitions(pipeline.ids().projectId());
        List<Table> tables = new ArrayList<>();
        for (LoadPlace place : remover.places(pipeline.id(), store.all(pipeline.id()))) {
            if (place.target().options() instanceof PostgresTarget target) {
                String name = place.target().connector();
                tables.add(new Table(
                        place.targetIds(), name, Objects.requireNonNull(connectors.get(name)), target, place.loads()));
            }
        }
        if (!tables.isEmpty()) {
            pending.replaceOne(
                    Filters.eq("pipelineId", pipeline.id()),
                    new Pending(
                            pipeline.id(), pipeline.ref().toString(), Instant.now(), vault.encrypt(Json.text(tables))),
                    new ReplaceOptions().upsert(true));
        }
    }

    void forget() {
        for (Pending each : pending.find().into(new ArrayList<>())) {
            boolean deleted = remover.pipelines().wasDeleted(each.pipelineId());
            if ((deleted && LoadExpiry.forget(each.pipeline(), places(each)))
                    || each.since().plus(deleted ? GIVE_UP : LONGEST_DELETION).isBefore(Instant.now())) {
                pending.deleteOne(
                        Filters.and(Filters.eq("pipelineId", each.pipelineId()), Filters.eq("since", each.since())));
            }
        }
    }

    private List<LoadPlace> places(Pending of) {
        return Stream.of(Json.read(vault.decrypt(of.tables()), Table[].class))
                .map(this::place)
                .toList();
    }

    private LoadPlace place(Table table) {
        Connector connector = Spec.read(table.connector(), table.name(), ConnectorType.POSTGRES::readConnector);
        return new LoadPlace(
                table.targetIds(),
                new Target(table.name(), ConnectorType.POSTGRES, false, table.target()),
                remover.targets().postgresUndoLog(table.name(), connector, table.target()),
                table.loads(),
                0);
    }
}
