package dev.sluice.runtime.target.mongo;

import com.mongodb.MongoCommandException;
import com.mongodb.MongoException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/**
 * Which fields of one collection hold BSON dates, and which were found to hold their dates as text. Sluice's own database
 * keeps that under the collection's UUID, so a collection that is dropped starts anew. A field that is marked as holding
 * dates stays marked. Not thread-safe.
 *
 * <p>Whoever marks a field converts its text afterwards, and whoever writes looks for new marks afterwards. So however the
 * two overlap, one of them sees the other, and no text is left.
 */
final class CollectionDates {
    private static final String DATES = "dates";
    private static final String TEXTS = "texts";
    private static final int NAMESPACE_EXISTS = 48;
    // Records may use ids as names. Each field that is looked at costs a scan, so their number is bounded.
    private static final int MAX_FIELDS = 200;

    private final MongoCollection<BsonDocument> collection;
    private final MongoCollection<BsonDocument> notes;
    private final BsonValue id;
    private final @Nullable String timeField;
    private final boolean collated;
    private final Set<FieldPath> dates = new HashSet<>();
    private final Set<FieldPath> texts = new LinkedHashSet<>();
    private final Set<FieldPath> stillText = new HashSet<>();

    private CollectionDates(MongoCollection<BsonDocument> collection, MongoDatabase own, BsonDocument description) {
        this.collection = collection;
        this.notes = own.getCollection("dateFields", BsonDocument.class);
        var none = new BsonDocument();
        this.id = description
                .getDocument("info", none)
                .getOrDefault("uuid", new BsonString(collection.getNamespace().getFullName()));
        BsonDocument series = description.getDocument("options", none).getDocument("timeseries", none);
        this.timeField = series.isEmpty() ? null : series.getString("timeField").getValue();
        this.collated = description.getDocument("options", none).containsKey("collation");
        if (timeField != null) {
            dates.add(new FieldPath(List.of(timeField)));
        }
        refresh();
    }

    /** Empty if there is no such collection. {@code own} is Sluice's database. */
    static Optional<CollectionDates> find(MongoDatabase database, String name, MongoDatabase own) {
        // A time series has no UUID, but the collection of its buckets has.
        return database
                .listCollections(BsonDocument.class)
                .filter(Filters.in("name", name, "system.buckets." + name))
                .into(new ArrayList<>())
                .stream()
                .reduce((one, other) -> one.getDocument("info").containsKey("uuid") ? one : other)
                .map(found -> new CollectionDates(database.getCollection(name, BsonDocument.class), own, found));
    }

    /** A collection that is not there is like one with no marks. */
    static CollectionDates findOrEmpty(MongoDatabase database, String name, MongoDatabase own) {
        return find(database, name, own)
                .orElseGet(() ->
                        new CollectionDates(database.getCollection(name, BsonDocument.class), own, new BsonDocument()));
    }

    static CollectionDates findOrCreate(MongoDatabase database, String name, MongoDatabase own) {
        return find(database, name, own).orElseGet(() -> {
            try {
                database.createCollection(name);
            } catch (MongoCommandException e) {
                if (e.getCode() != NAMESPACE_EXISTS) {
                    throw e;
                }
            }
            return find(database, name, own)
                    .orElseThrow(
                            () -> new MongoException("The collection " + name + " was dropped as it was created."));
        });
    }

    /** Null unless the collection is a time series. */
    @Nullable
    String timeField() {
        return timeField;
    }

    /** Whether the collection compares text by the rules of a language. */
    boolean isCollated() {
        return collated;
    }

    boolean isMarked(FieldPath field) {
        return dates.contains(field);
    }

    boolean isUndecided(FieldPath field) {
        return !isMarked(field)
                && !stillText.contains(field)
                && (texts.contains(field) || dates.size() + texts.size() < MAX_FIELDS);
    }

    /** Whether {@link #decide} found text in the field. */
    boolean getsText(FieldPath field) {
        return stillText.contains(field) && !isMarked(field);
    }

    /** Marks the field, unless it holds text. */
    void decide(FieldPath field) {
        if (holdsText(field, "\\S", Duration.ZERO)) {
            stillText.add(field);
            if (texts.add(field)) {
                note(TEXTS, field);
            }
        } else {
            mark(field);
            if (holdsText(field, "\\S", Duration.ZERO)) {
                converter().convertAll();
            }
        }
    }

    void mark(FieldPath field) {
        if (dates.add(field)) {
            note(DATES, field);
        }
    }

    /** The given fields, and those in which a writer has found text. */
    Set<FieldPath> withFoundTexts(List<FieldPath> fields) {
        Set<FieldPath> all = new LinkedHashSet<>(fields);
        all.addAll(texts);
        return all;
    }

    /** Looks at the newest documents first. A {@code limit} of zero is none. */
    boolean holdsText(FieldPath field, String pattern, Duration limit) {
        return collection
                        .find(field.hasText(pattern))
                        .hint(new Document("$natural", -1))
                        .projection(Projections.include("_id"))
                        .maxTime(limit.toMillis(), TimeUnit.MILLISECONDS)
                        .first()
                != null;
    }

    /** Converts the text of the marked fields. */
    DateConverter converter() {
        return new DateConverter(collection, Collections.unmodifiableSet(dates));
    }

    /** Reads the marks again. True if another process or thread has added one. */
    boolean refresh() {
        BsonDocument stored = notes.find(Filters.eq(id)).first();
        if (stored == null) {
            return false;
        }
        texts.addAll(paths(stored, TEXTS));
        return dates.addAll(paths(stored, DATES));
    }

    private void note(String list, FieldPath field) {
        notes.updateOne(Filters.eq(id), Updates.addToSet(list, field.names()), new UpdateOptions().upsert(true));
    }

    private static List<FieldPath> paths(BsonDocument stored, String list) {
        return stored.getArray(list, new BsonArray()).stream()
                .map(names -> new FieldPath(names.asArray().stream()
                        .map(name -> name.asString().getValue())
                        .toList()))
                .toList();
    }
}
