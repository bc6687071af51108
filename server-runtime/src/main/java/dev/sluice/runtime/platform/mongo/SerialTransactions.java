package dev.sluice.runtime.platform.mongo;

import com.mongodb.MongoInterruptedException;
import com.mongodb.MongoTimeoutException;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Transactions for a standalone server, which has none. They run one at a time, under a lease that all processes share,
 * and each write is noted in an undo log first. The lease names the open transaction, and striking that name out is the
 * commit: whoever next takes the lease and finds a name rolls that transaction back. Unlike with real ones, a reader
 * outside may see a write before its commit. Thread-safe.
 */
final class SerialTransactions implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SerialTransactions.class);
    private static final String OPEN = "open";

    /** Short enough that a dead process's writes are undone before Temporal hands its work to another. */
    private static final Duration TERM = Duration.ofSeconds(8);

    private static final Duration LOOK_EVERY = Duration.ofSeconds(2);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
    private static final Duration POLL = Duration.ofMillis(10);

    private final MongoClient client;
    private final MongoLease lease;
    private final UndoLog undo;
    private final ReentrantLock turn = new ReentrantLock(true);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofVirtual().name("transactions").factory());
    private volatile @Nullable Transaction current;
    private volatile boolean owesRollBack;

    private static final class Transaction {
        final String id = UUID.randomUUID().toString();
        final ClientSession session;
        boolean wrote;

        Transaction(ClientSession session) {
            this.session = session;
        }
    }

    SerialTransactions(MongoClient client, MongoDatabase database) {
        this.client = client;
        this.lease = new MongoLease(database, "transactions", TERM);
        this.undo = new UndoLog(database);
    }

    /** Undoes what a killed process left half done, before anything reads it. */
    void start() {
        run(_ -> {
            undo.forgetAll();
            return true;
        });
        long every = LOOK_EVERY.toMillis();
        var _ = timer.scheduleWithFixedDelay(this::look, every, every, TimeUnit.MILLISECONDS);
    }

    <T> T run(Function<ClientSession, T> work) {
        Transaction outer = current;
        if (outer != null && turn.isHeldByCurrentThread()) {
            return work.apply(outer.session);
        }
        long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        if (!awaitTurn(LONGEST_WAIT)) {
            throw busy();
        }
        try (ClientSession session = client.startSession()) {
            begin(deadline);
            return complete(new Transaction(session), work);
        } finally {
            current = null;
            turn.unlock();
        }
    }

    /** For a {@link Tap} on the database that features use. */
    void before(MongoCollection<?> collection, String method, List<Object> arguments) {
        Transaction open = current;
        if (open == null || arguments.isEmpty() || !open.session.equals(arguments.getFirst())) {
            awaitRollBack();
            return;
        }
        List<Touch> touches = Touch.of(method, arguments.subList(1, arguments.size()), collection.getCodecRegistry());
        if (!touches.isEmpty()) {
            open.wrote = true;
            note(Updates.set(OPEN, open.id));
            undo.note(open.id, collection.getNamespace().getCollectionName(), touches);
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void begin(long deadline) {
        try {
            while (!lease.tryAcquire()) {
                if (System.nanoTime() - deadline > 0) {
                    throw busy();
                }
                Thread.sleep(POLL);
            }
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
        Document held = lease.collection().find(lease.held()).first();
        if (held != null && held.containsKey(OPEN)) {
            undo.rollBack(held.getString(OPEN), () -> requireHeld(lease.renew()));
            note(Updates.unset(OPEN));
        }
        owesRollBack = false;
    }

    private <T> T complete(Transaction transaction, Function<ClientSession, T> work) {
        current = transaction;
        T result;
        try {
            result = work.apply(transaction.session);
            note(Updates.unset(OPEN));
        } catch (RuntimeException | Error e) {
            abort(transaction);
            throw e;
        }
        try {
            lease.release();
            if (transaction.wrote) {
                undo.forget(transaction.id);
            }
        } catch (RuntimeException e) {
            LOG.debug("A transaction was committed, but not tidied away: {}", e.toString());
        }
        return result;
    }

    private void abort(Transaction transaction) {
        owesRollBack = transaction.wrote;
        // The driver does nothing for a thread that is interrupted.
        boolean interrupted = Thread.interrupted();
        try {
            begin(System.nanoTime());
            lease.release();
        } catch (RuntimeException e) {
            LOG.debug("A transaction will be rolled back as soon as it can be: {}", e.toString());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** After an outage, no retry in this process may build on what its failed try left behind. */
    private void awaitRollBack() {
        while (owesRollBack && !turn.isHeldByCurrentThread()) {
            if (awaitTurn(POLL)) {
                try {
                    run(_ -> true);
                } finally {
                    turn.unlock();
                }
            }
        }
    }

    private void look() {
        try {
            if (current != null) {
                lease.renew();
            } else if (owesRollBack
                    || lease.collection().countDocuments(Filters.and(lease.free(), Filters.exists(OPEN))) > 0) {
                run(_ -> true);
            }
        } catch (RuntimeException e) {
            LOG.debug("Open transactions cannot be looked after for now: {}", e.toString());
        }
    }

    private void note(Bson change) {
        requireHeld(lease.collection().updateOne(lease.held(), change).getMatchedCount() > 0);
    }

    private boolean awaitTurn(Duration wait) {
        try {
            return turn.tryLock(wait.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    private static void requireHeld(boolean held) {
        if (!held) {
            throw new MongoTimeoutException("A transaction stood still for so long that another process undid it.");
        }
    }

    private static MongoTimeoutException busy() {
        return new MongoTimeoutException("Other transactions have kept this one waiting for too long.");
    }

    private static MongoInterruptedException interrupted(InterruptedException e) {
        Thread.currentThread().interrupt();
        return new MongoInterruptedException("The wait for a transaction's turn was interrupted.", e);
    }
}
