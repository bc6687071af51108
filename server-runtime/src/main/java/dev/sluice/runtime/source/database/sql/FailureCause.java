package dev.sluice.runtime.source.database.sql;

import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.source.spi.PullException;

/** Why a database could not be read, and the way out. */
public enum FailureCause {
    UNKNOWN_HOST("was not found", "Check the host's name in the url."),
    UNREACHABLE(
            "could not be reached, or broke the connection off",
            "Check that the server is running, its host and port, and sslmode."),
    TIMEOUT("did not answer in time", "Check the server, give the cursor column an index, or raise timeoutSeconds."),
    LOGIN("refused the user or password", "Check both, and that the user may connect from this machine."),
    NO_DATABASE("has no such database for this user", "Check the end of the url."),
    PERMISSION("does not give Sluice permission", "Grant SELECT to the connector's user."),
    LOCKED("has the table locked by another transaction", "Sluice does not wait for it, and tries again later."),
    WRITE("refused a query that would write or lock", "A source only reads."),
    REPEATED_NAME("gives two columns of one name", "Rename one with AS, or leave it out."),
    /** The server's words may quote the value, so they are not shown. */
    BAD_VALUE("could not compute a value of the query", "Run the query yourself to see which."),
    OTHER("refused the query", "Check it. It must be a single SELECT.");

    private final String complaint;
    private final String advice;

    FailureCause(String complaint, String advice) {
        this.complaint = complaint;
        this.advice = advice;
    }

    PullException describe(String connector, String reason) {
        String shown = this == BAD_VALUE || reason.isBlank()
                ? ""
                : ": " + Values.truncate(reason.strip().replaceAll("\\s+", " ").replaceFirst("\\.$", ""), 300);
        return new PullException("The database " + connector + " " + complaint + shown + ". " + advice);
    }
}
