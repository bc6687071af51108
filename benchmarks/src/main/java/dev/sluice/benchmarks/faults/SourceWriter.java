package dev.sluice.benchmarks.faults;

import dev.sluice.domain.model.name.PipelineRef;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.DigestUtils;

/** Puts records where one source pulls them from, and remembers them. Each has a {@code uid}, and a {@code note} that follows from it. */
abstract class SourceWriter {
    /** The uids that must reach the target once. */
    final Set<String> written = ConcurrentHashMap.newKeySet();

    /** The uids whose commit got no answer. Unless they are also {@link #written}, they may arrive or not. */
    final Set<String> unanswered = ConcurrentHashMap.newKeySet();

    /** How many records the Overview last gave as delivered. MongoDB's own quick count is wrong after a kill. */
    volatile long delivered;

    /** Of the pipeline, its source and its target's collection alike. */
    final String name;

    SourceWriter(String name) {
        this.name = name;
    }

    static String noteOf(String uid) {
        return ("x" + DigestUtils.sha256Hex(uid)).repeat(4);
    }

    final PipelineRef pipeline() {
        return PipelineRef.parse("bench/pulls/" + name);
    }

    /** The source's settings. */
    abstract Map<String, Object> source();

    /** {@code goOn} is asked before each file or transaction. */
    abstract void start(Senders senders, Callable<Boolean> goOn, Random seeds) throws Exception;

    /** Called once, when all writing has ended. */
    void finish() throws SQLException {}

    /** Whether the source has left its place as it should. */
    void checkPlace(Findings findings) throws IOException {}
}
