package dev.sluice.domain.api;

import dev.sluice.domain.json.LowerCaseCode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who changed, uploaded, exported, replayed or deleted what. No route changes or deletes an entry. */
public final class AuditApi {
    public static final Endpoint<Query, Entries> LIST =
            Endpoint.get("/audit", "List the audit log, newest first", Query.class, Entries.class);

    private AuditApi() {}

    /**
     * Which entries to list.
     *
     * @param action a whole action such as {@code pipeline.delete}, or either half of one
     * @param after the {@code next} of the page before
     * @param limit 100 unless given, and at most 1,000
     */
    public record Query(
            @Nullable String organisation,
            @Nullable String user,
            @Nullable String action,
            @Nullable Instant from,
            @Nullable String after,
            @Nullable Integer limit) {}

    public enum Outcome implements LowerCaseCode {
        DONE,
        /** The caller's role, or their password, did not allow it. */
        DENIED,
        /** It was allowed, and was then refused or failed. */
        FAILED,
        /** It is under way, or the runtime ended before it could note how it went. */
        BEGUN
    }

    /**
     * One request.
     *
     * @param subject the organisation, project, pipeline or user that it was about; null for the runtime as a whole
     * @param details names, ids and counts; never a secret, a definition or a value of a record
     * @param address where the request came from
     */
    public record Entry(
            String id,
            Instant at,
            String user,
            String action,
            @Nullable String subject,
            Outcome outcome,
            Map<String, String> details,
            String address) {}

    /** {@code next} is null on the last page. */
    public record Entries(List<Entry> entries, @Nullable String next) {}
}
