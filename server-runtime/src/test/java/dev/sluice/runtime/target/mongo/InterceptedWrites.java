package dev.sluice.runtime.target.mongo;

import com.mongodb.MongoException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.target.MongoKind.MongoTarget;
import dev.sluice.runtime.target.UndoableTarget;
import dev.sluice.runtime.target.mongo.notes.UndoNotes;
import dev.sluice.runtime.testkit.SharedRuntime;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Lets a test act just before or after a bulk write to real databases: crash there, or get in first. Thread-safe. */
final class InterceptedWrites {
    private final AtomicInteger countdown = new AtomicInteger(-1);
    private volatile Runnable action = () -> {};

    /** Moments are counted from zero: before the next bulk write, after it, before the one that follows, and so on. */
    void at(int moment, Runnable then) {
        action = then;
        countdown.set(moment);
    }

    void crashAt(int moment) {
        at(moment, () -> {
            throw new MongoException("The test ends this try.");
        });
    }

    /** Calls the action off. False if its moment had not come. */
    boolean hasActed() {
        return countdown.getAndSet(-1) < 0;
    }

    /** A target whose writes to the collection {@code rows} and to its notes are intercepted. */
    UndoableTarget target(MongoDatabase data, MongoDatabase own, String... keyFields) {
        return targetAt("here", data, own, keyFields);
    }

    UndoableTarget targetAt(String address, MongoDatabase data, MongoDatabase own, String... keyFields) {
        var ids = new PipelineIds("o", "p", data.getName());
        var notes = new UndoNotes(intercepted(MongoDatabase.class, own));
        var settings = new MongoTarget(
                "rows", Stream.of(keyFields).map(FieldKey::named).toList());
        var writer = new MongoWriter(
                "c",
                new MongoWriter.Server(SharedRuntime.get().mongo(), address),
                intercepted(MongoDatabase.class, data),
                settings,
                List.of(),
                own,
                notes,
                ids.pipelineId());
        return new UndoableTarget(
                ids, writer, new MongoUndoLog("c", "rows", writer.scope().isKeyed(), notes, () -> writer));
    }

    private <T> T intercepted(Class<T> type, Object real) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (_, method, arguments) -> {
                    boolean writes = method.getName().equals("bulkWrite");
                    pass(writes);
                    try {
                        Object result = method.invoke(real, arguments);
                        pass(writes);
                        return result instanceof MongoCollection || result instanceof MongoDatabase
                                ? intercepted(method.getReturnType(), result)
                                : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }

    private void pass(boolean isMoment) {
        if (isMoment && countdown.get() >= 0 && countdown.getAndDecrement() == 0) {
            action.run();
        }
    }
}
