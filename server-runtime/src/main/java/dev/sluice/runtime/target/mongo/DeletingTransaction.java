package dev.sluice.runtime.target.mongo;

import com.mongodb.MongoException;
import com.mongodb.MongoInterruptedException;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.TransactionOptions;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.connection.ServerDescription;
import java.util.List;
import java.util.function.Consumer;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;

/**
 * Reads documents and deletes some of them in one transaction, which fails if someone has changed one of those in between.
 * That costs MongoDB half as much as comparing each document. Where a transaction fails or is not possible, as on a standalone
 * server or in a time series, the caller does without it. Not thread-safe.
 */
final class DeletingTransaction implements AutoCloseable {
    private final MongoCollection<RawBsonDocument> documents;
    private final ClientSession session;
    private boolean failed;

    DeletingTransaction(MongoClient client, MongoCollection<RawBsonDocument> documents) {
        this.documents = documents;
        this.session = client.startSession();
        // In a sharded cluster a document could move to a shard whose part of the transaction begins after the reading.
        this.failed = client.getClusterDescription().getServerDescriptions().stream()
                .noneMatch(ServerDescription::isReplicaSetMember);
    }

    /** Is called once. If the transaction fails, the reader gets the documents again, without it. */
    void read(Bson filter, int most, Consumer<RawBsonDocument> reader) {
        if (failed) {
            documents.find(filter).batchSize(most + 1).forEach(reader);
            return;
        }
        try {
            session.startTransaction(TransactionOptions.builder()
                    .readPreference(ReadPreference.primary())
                    .readConcern(ReadConcern.LOCAL)
                    .writeConcern(documents.getWriteConcern())
                    .build());
            documents.find(session, filter).batchSize(most + 1).forEach(reader);
        } catch (MongoException e) {
            fail(e);
            read(filter, most, reader);
        }
    }

    /** Whether these documents, which it has read, are known to be deleted. None that has changed since is. */
    boolean delete(List<RawBsonDocument> read) {
        if (failed || read.isEmpty()) {
            return read.isEmpty();
        }
        try {
            var ids = new BsonArray(
                    read.stream().map(document -> document.get("_id")).toList());
            if (documents
                            .deleteMany(session, new BsonDocument("_id", new BsonDocument("$in", ids)))
                            .getDeletedCount()
                    == read.size()) {
                session.commitTransaction();
                return true;
            }
            session.abortTransaction();
        } catch (MongoException e) {
            fail(e);
        }
        return false;
    }

    @Override
    public void close() {
        session.close();
    }

    private void fail(MongoException cause) {
        if (cause instanceof MongoInterruptedException) {
            throw cause;
        }
        failed = true;
        if (session.hasActiveTransaction()) {
            session.abortTransaction();
        }
    }
}
