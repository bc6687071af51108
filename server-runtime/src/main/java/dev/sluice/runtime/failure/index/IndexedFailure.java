package dev.sluice.runtime.failure.index;

import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.raw.RawNameConvention;
import dev.sluice.runtime.catalog.pipeline.SensitiveHistory;
import dev.sluice.runtime.failure.log.LocatedLog;
import dev.sluice.runtime.failure.log.LogRef;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One failure in the index. The names of these components, and of those inside them, are its stored format.
 *
 * @param id its record's id, a hyphen and a number
 * @param log the newest log of this path
 * @param problems if several fields are wrong, each of them; {@code cause} and {@code value} are then the first's
 * @param haystack a copy of the log's searchable text, unless the log is large
 * @param attempts how many attempts at the record have failed
 */
public record IndexedFailure(
        String id,
        StatusEntry standing,
        LogRef log,
        CauseKey cause,
        @Nullable String value,
        @Nullable List<IndexedProblem> problems,
        Origin origin,
        int attempts,
        @Nullable SearchableText haystack) {
    /** Sorts after every failure's {@link #order}. */
    public static final String ORDER_END = "~";

    private static final int TIME_DIGITS = 18;

    /** {@code withRun} is true if the failure was archived because its run was taken back, and else null. */
    public record StatusEntry(
            FailureStatus status,
            Instant since,
            @Nullable String note,
            @Nullable Boolean withRun) {}

    /** {@code runs} are the file runs that have read the record or a correction of it, the latest last. */
    public record Origin(
            String messageId,
            @Nullable String file,
            @Nullable String name,
            @Nullable String entry,
            @Nullable Long line,
            List<String> runs) {

        /** Earlier releases indexed no name. */
        public Origin {
            name = name == null && file != null ? RawNameConvention.likelyName(file) : name;
        }

        /** The object's key and its name, by either of which people select its failures. */
        public List<String> fileNames() {
            return Stream.of(file, name).filter(Objects::nonNull).distinct().toList();
        }
    }

    /** One of the causes under which a failure counts, with its offending value. */
    public record IndexedProblem(CauseKey cause, @Nullable String value, String message) {
        private IndexedProblem hiding(SensitiveFields sensitive) {
            CauseKey shown = cause.hiding(sensitive);
            return new IndexedProblem(
                    shown,
                    sensitive.mayShowValueOf(cause.field()) ? value : null,
                    sensitive.message(message, shown.title(), cause.field(), value));
        }
    }

    static IndexedFailure of(String id, LocatedLog located, List<String> runs, int attempts, Instant now) {
        FailureLog log = located.log();
        FailureLog.Context context = log.context();
        FailureLog.Source source = context == null ? null : context.source();
        return new IndexedFailure(
                id,
                new StatusEntry(FailureStatus.OPEN, now, null, null),
                located.ref(),
                CauseKey.of(log, located.ref().step()),
                context == null ? null : context.value(),
                context == null || context.problems() == null
                        ? null
                        : context.problems().stream()
                                .map(problem -> new IndexedProblem(
                                        CauseKey.of(
                                                context.stage(), located.ref().step(), problem),
                                        problem.value(),
                                        problem.message()))
                                .toList(),
                source == null
                        ? new Origin(log.messageId(), null, null, null, null, runs)
                        : new Origin(
                                log.messageId(), source.file(), source.name(), source.entry(), source.line(), runs),
                attempts,
                SearchableText.ifSmall(located));
    }

    /** The id of the record that a failure belongs to. {@code failureId} may be any text. */
    public static String recordId(String failureId) {
        return failureId.substring(0, Math.max(0, failureId.indexOf('-')));
    }

    /** Text that sorts before the {@link #order} of every failure at this time, and after that of every earlier one. */
    public static String orderOf(Instant time) {
        Instant bounded =
                time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time.isAfter(LogRef.LAST_TIME) ? LogRef.LAST_TIME : time;
        String micros = Long.toString(bounded.getEpochSecond() * 1_000_000 + bounded.getNano() / 1000);
        return "0".repeat(TIME_DIGITS - micros.length()) + micros;
    }

    /** Time and id as one unique key, so that a page can begin exactly where the last one ended. */
    public String order() {
        return orderOf(log.at()) + id;
    }

    /** Every cause under which the failure counts, {@link #cause} first. */
    public List<IndexedProblem> eachProblem() {
        return problems == null ? List.of(new IndexedProblem(cause, value, log.message())) : problems;
    }

    public List<String> causeIds() {
        return eachProblem().stream().map(problem -> problem.cause().id()).toList();
    }

    public FailureStatus status() {
        return standing.status();
    }

    public String messageId() {
        return origin.messageId();
    }

    public boolean isActive() {
        return status() == FailureStatus.OPEN || status() == FailureStatus.REPLAYING;
    }

    /** The run that first read the record. An event has none. */
    public Optional<String> readBy() {
        return origin.file() == null ? Optional.empty() : origin.runs().stream().findFirst();
    }

    public boolean isOwnTo(String runId) {
        return readBy().equals(Optional.of(runId));
    }

    IndexedFailure withRuns(Stream<String> runs) {
        var changed = new Origin(
                origin.messageId(),
                origin.file(),
                origin.name(),
                origin.entry(),
                origin.line(),
                runs.distinct().toList());
        return new IndexedFailure(id, standing, log, cause, value, problems, changed, attempts, haystack);
    }

    IndexedFailure with(StatusEntry changed) {
        return new IndexedFailure(id, changed, log, cause, value, problems, origin, attempts, haystack);
    }

    IndexedFailure with(FailureStatus status, Instant now) {
        return status == status()
                ? this
                : with(new StatusEntry(status, now, standing.withRun() == null ? standing.note() : null, null));
    }

    /** The failure as people are shown it and as searches see it. It may have been indexed before a field was sensitive. */
    public IndexedFailure hiding(SensitiveHistory history) {
        SensitiveFields sensitive = history.since(log.pipelineVersion());
        if (sensitive.isEmpty()) {
            return this;
        }
        List<IndexedProblem> shown =
                eachProblem().stream().map(problem -> problem.hiding(sensitive)).toList();
        String message = message(shown);
        return new IndexedFailure(
                id,
                standing,
                log.withMessage(message),
                shown.getFirst().cause(),
                shown.getFirst().value(),
                problems == null ? null : shown,
                origin,
                attempts,
                haystack == null
                        ? null
                        : new SearchableText(
                                message.equals(message(eachProblem()))
                                        ? haystack.error()
                                        : cause.errorType() + "\n" + message,
                                sensitive.hide(haystack.original()),
                                haystack.current() == null ? null : sensitive.hide(haystack.current())));
    }

    private static String message(List<IndexedProblem> problems) {
        return problems.stream().map(IndexedProblem::message).collect(Collectors.joining(Problem.SEPARATOR));
    }

    public Failure view() {
        return new Failure(
                id,
                status(),
                log.at(),
                origin.messageId(),
                cause.id(),
                causeIds(),
                cause.stage(),
                cause.step(),
                cause.errorType(),
                log.message(),
                cause.field(),
                value,
                origin.file(),
                origin.name(),
                origin.entry(),
                origin.line(),
                origin.runs().isEmpty() ? null : origin.runs().getLast(),
                log.key(),
                attempts,
                standing.note(),
                standing.since());
    }
}
