package dev.sluice.runtime.platform.web;

import com.mongodb.MongoConnectionPoolClearedException;
import com.mongodb.MongoNodeIsRecoveringException;
import com.mongodb.MongoNotPrimaryException;
import com.mongodb.MongoSocketException;
import com.mongodb.MongoTimeoutException;
import com.mongodb.MongoWriteConcernException;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.Optional;
import java.util.Set;

/** Distinguishes the outage of a service, after which a retry can succeed, from a bug. */
final class OutageClassifier {
    private static final Set<Status.Code> UNREACHABLE = Set.of(Status.Code.UNAVAILABLE, Status.Code.DEADLINE_EXCEEDED);

    private OutageClassifier() {}

    static Optional<String> unavailableService(Throwable fault) {
        for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
            if (cause instanceof MongoTimeoutException
                    || cause instanceof MongoSocketException
                    || cause instanceof MongoNotPrimaryException
                    || cause instanceof MongoNodeIsRecoveringException
                    || cause instanceof MongoConnectionPoolClearedException
                    || cause instanceof MongoWriteConcernException) {
                return Optional.of("MongoDB");
            }
            if (cause instanceof StatusRuntimeException call
                    && UNREACHABLE.contains(call.getStatus().getCode())) {
                return Optional.of("Temporal");
            }
            // The other clients wrap their socket errors in the types above.
            if (cause instanceof SocketException || cause instanceof SocketTimeoutException) {
                return Optional.of("The object store");
            }
        }
        return Optional.empty();
    }
}
