package dev.sluice.runtime.target.mongo;

import static dev.sluice.runtime.target.spi.TargetProblems.refused;
import static dev.sluice.runtime.target.spi.TargetProblems.unavailable;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoSocketReadTimeoutException;
import com.mongodb.bulk.BulkWriteError;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.target.MongoKind.MongoTarget;
import java.util.Set;

/** Translates MongoDB's errors into problems that a user can act on. */
final class MongoProblems {
    private static final int UNAUTHORIZED = 13;
    // Codes that one write of a batch can get through no fault of its own: a step-down, a shutdown, a full disk.
    private static final Set<Integer> TRANSIENT_CODES =
            Set.of(6, 7, 24, 50, 89, 91, 112, 189, 262, 8000, 9001, 10107, 11600, 11601, 11602, 13435, 13436, 14031);

    private MongoProblems() {}

    static Problem of(String connector, MongoTarget target, BulkWriteError error) {
        if (TRANSIENT_CODES.contains(error.getCode())) {
            return notTakingWrites(connector, error);
        }
        String reason =
                error.getCategory() == ErrorCategory.DUPLICATE_KEY ? "as a duplicate" : "with code " + error.getCode();
        return refused(
                        "the collection " + target.collection() + " refused the record " + reason,
                        "Correct the record, or the collection's indexes and rules, and replay it.")
                .withDetail(Values.truncate(
                        error.getMessage()
                                + (error.getDetails().isEmpty()
                                        ? ""
                                        : " " + error.getDetails().toJson()),
                        600));
    }

    /** Throws a {@code ProblemException} if the error is an outage, and not about its document. */
    static void requireRefusal(String connector, BulkWriteError error) {
        if (TRANSIENT_CODES.contains(error.getCode())) {
            throw new ProblemException(notTakingWrites(connector, error));
        }
    }

    private static Problem notTakingWrites(String connector, BulkWriteError error) {
        return unavailable(connector + " is not taking writes", "Check the server and its disk.")
                .withDetail(error.getMessage());
    }

    static Problem keyedTimeSeries(MongoTarget target) {
        return refused(
                "the collection " + target.collection() + " is a time series, in which MongoDB replaces no records",
                "Take keyFields out of the target, or write to an ordinary collection.");
    }

    static Problem outage(String connector, MongoException e) {
        // If the server was never reached, the cause appears only in the exception's text.
        String description = e.toString();
        Problem problem;
        if (e instanceof MongoSecurityException) {
            problem = unavailable(
                    connector + " refused the user or password", "Check both, and the authSource in the uri.");
        } else if (e.getCode() == UNAUTHORIZED) {
            problem = unavailable(
                    connector + " does not give Sluice permission to write",
                    "Name a user that has the role readWrite on the database.");
        } else if (e instanceof MongoSocketReadTimeoutException) {
            problem = unavailable(
                    connector + " did not answer in time",
                    "Check the server, or raise the connector's timeoutSeconds.");
        } else if (description.contains("UnknownHostException")) {
            problem = unavailable("the host of " + connector + " was not found", "Check its name in the uri.");
        } else if (description.contains("SSLHandshakeException")) {
            problem = unavailable(
                    connector + " could not be reached securely",
                    "Check that it speaks TLS, its name, and the connector's caCertificate.");
        } else {
            problem = unavailable(
                    connector + " could not be reached",
                    "Check that the server is running, its host and port, and whether it needs TLS.");
        }
        return problem.withStack(description);
    }

    /** The driver's message may quote the password, so it is left out. */
    static Problem unusableUri(String connector) {
        return unavailable(
                "the uri of " + connector + " cannot be used",
                "Check its host and options, and percent-encode any : / ? # [ ] @ in the user and password.");
    }
}
