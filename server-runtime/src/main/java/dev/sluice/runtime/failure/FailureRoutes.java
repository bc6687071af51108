package dev.sluice.runtime.failure;

import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.CountRequest;
import dev.sluice.domain.api.FailureApi.Counted;
import dev.sluice.domain.api.FailureApi.Detail;
import dev.sluice.domain.api.FailureApi.FailedMessage;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.LogSummary;
import dev.sluice.domain.api.FailureApi.Messages;
import dev.sluice.domain.api.FailureApi.OfFailure;
import dev.sluice.domain.api.FailureApi.Page;
import dev.sluice.domain.api.FailureApi.PageRequest;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.api.FailureApi.StatusChange;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.catalog.pipeline.SensitiveHistory;
import dev.sluice.runtime.failure.export.FailureExporter;
import dev.sluice.runtime.failure.index.FailedRecordState;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.index.Reindexer;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.LogRef;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.log.SensitiveLogs;
import dev.sluice.runtime.failure.log.StoredLog;
import dev.sluice.runtime.failure.query.CauseReport;
import dev.sluice.runtime.failure.query.FailureAccess;
import dev.sluice.runtime.failure.query.FailureFinder;
import dev.sluice.runtime.failure.query.FailureQuery;
import dev.sluice.runtime.failure.query.FailureScopes;
import dev.sluice.runtime.platform.web.Routes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers the API's questions about failures, and archives and restores them. */
record FailureRoutes(
        FailureIndex index, FailureScopes scopes, FailureFinder finder, LogBucket bucket, SensitiveLogs sensitive) {
    private static final int LONGEST_NOTE = 1000;

    void addTo(Routes routes, FailureAccess access) {
        var exports = new FailureExporter(scopes, finder, bucket);
        routes.serve(FailureApi.TREE, _ -> scopes.tree(access::visible));
        routes.serve(FailureApi.CAUSES, selection -> new CauseReport(index, finder).of(query(selection)));
        routes.serve(FailureApi.PAGE, this::page);
        routes.serve(FailureApi.MESSAGES, this::messages);
        routes.serve(FailureApi.COUNT, this::count);
        routes.serve(FailureApi.DETAIL, failure -> detail(failure, sensitive::hide));
        routes.serve(FailureApi.REVEAL, failure -> detail(failure, sensitive::decrypt));
        routes.resolveSubject(failure -> access.subject(failure.id()), FailureApi.DETAIL, FailureApi.REVEAL);
        routes.serve(FailureApi.ARCHIVE, change -> changeStatus(change, FailureStatus.OPEN, FailureStatus.ARCHIVED));
        routes.serve(FailureApi.RESTORE, change -> changeStatus(change, FailureStatus.ARCHIVED, FailureStatus.OPEN));
        routes.stream(FailureApi.EXPORT, export -> exports.of(query(export.selection()), export));
        routes.serve(FailureApi.REINDEX, new Reindexer(index, bucket, sensitive)::next);
    }

    private FailureQuery query(Selection selection) {
        return finder.query(scopes.require(selection.pipeline()), selection);
    }

    private Page page(PageRequest request) {
        List<Failure> found = new ArrayList<>();
        Progress progress = finder.scan(
                query(request.selection()),
                request.after(),
                FailureApi.pageSize(request.limit()),
                part -> part.forEach(failure -> found.add(failure.view())));
        return new Page(found, progress);
    }

    private Messages messages(PageRequest request) {
        FailureQuery query = query(request.selection());
        List<IndexedFailure> found = new ArrayList<>();
        Progress progress = finder.scan(
                query,
                request.after(),
                FailureApi.pageSize(request.limit()),
                part -> found.addAll(finder.oneForEachRecord(query, part)));
        Map<String, FailedRecordState> states =
                index.records().ofFailures(found.stream().map(IndexedFailure::id));
        return new Messages(
                found.stream()
                        .flatMap(failure -> Stream.ofNullable(states.get(IndexedFailure.recordId(failure.id())))
                                .map(state -> new FailedMessage(
                                        failure.messageId(),
                                        failure.view(),
                                        history(state, failure, query.sensitive()))))
                        .toList(),
                progress);
    }

    private Counted count(CountRequest request) {
        FailureQuery query = query(request.selection());
        if (query.isAnsweredByTotals() && request.after() == null) {
            FailureApi.Causes grouped = new CauseReport(index, finder).of(query);
            if (grouped.complete()) {
                return new Counted(grouped.total(), new Progress(grouped.total(), grouped.total(), null));
            }
        }
        var count = new AtomicLong();
        Progress progress = finder.scan(query, request.after(), Long.MAX_VALUE, part -> count.addAndGet(part.size()));
        return new Counted(count.get(), progress);
    }

    private Detail detail(OfFailure request, UnaryOperator<StoredLog> showing) {
        Supplier<ApiException> missing = () -> ApiException.notFound(
                "There is no failure " + Values.truncate(request.id(), 80) + ". Retention may have deleted it.");
        FailedRecordState state =
                index.records().byId(IndexedFailure.recordId(request.id())).orElseThrow(missing);
        PipelineFailureScope scope = index.totals().scope(state.pipeline());
        SensitiveHistory fields = sensitive.of(scope);
        IndexedFailure failure = index.failures().byIds(scope, List.of(request.id())).stream()
                .findFirst()
                .orElseThrow(missing)
                .hiding(fields);
        LogRef log = request.objectKey() == null
                ? failure.log()
                : state.logs().stream()
                        .filter(other -> other.key().equals(request.objectKey()))
                        .findFirst()
                        .orElseThrow(() -> ApiException.notFound(
                                "That objectKey is not one of this failure's logs. Take one from its history."));
        StoredLog stored = bucket.read(log);
        return switch (showing.apply(stored)) {
            case StoredLog.Found found ->
                new Detail(
                        scopes.address(scope),
                        failure.view(),
                        found.log(),
                        !found.log().equals(whole(stored)),
                        bucket.name(),
                        log.key(),
                        history(state, failure, fields));
            case StoredLog.Unusable unusable -> throw ApiException.notFound(unusable.explanation());
        };
    }

    private @Nullable FailureLog whole(StoredLog stored) {
        return sensitive.decrypt(stored) instanceof StoredLog.Found found ? found.log() : null;
    }

    /** The index does not know what the message of an earlier log quotes, so that log is read if the message may be sensitive. */
    private List<LogSummary> history(FailedRecordState state, IndexedFailure shown, SensitiveHistory fields) {
        return state.summaries(log -> {
            if (fields.since(log.pipelineVersion()).isEmpty()) {
                return log.message();
            }
            if (log.key().equals(shown.log().key())) {
                return shown.log().message();
            }
            return bucket.read(log).hiding(fields) instanceof StoredLog.Found found
                    ? found.located().ref().message()
                    : FailureLog.HIDDEN_ERROR;
        });
    }

    private Counted changeStatus(StatusChange change, FailureStatus from, FailureStatus to) {
        String note = change.note() == null || change.note().isBlank()
                ? null
                : change.note().strip();
        if (note != null && note.length() > LONGEST_NOTE) {
            throw ApiException.invalid("A note can have at most 1,000 characters. Shorten it.");
        }
        FailureQuery query = query(change.selection().restrictedTo(from));
        var moved = new AtomicLong();
        Progress progress = finder.scan(
                query,
                change.after(),
                Long.MAX_VALUE,
                part -> moved.addAndGet(changeStatus(query.scope(), part, from, to, note)));
        return new Counted(moved.get(), progress);
    }

    private long changeStatus(
            PipelineFailureScope scope,
            List<IndexedFailure> part,
            FailureStatus from,
            FailureStatus to,
            @Nullable String note) {
        return index.writer()
                .change(scope, part.stream().map(IndexedFailure::messageId).toList(), (open, _) -> {
                    long count = 0;
                    for (IndexedFailure failure : part) {
                        count += open.apply(failure.messageId()).changeStatus(failure.id(), from, to, note) ? 1 : 0;
                    }
                    return count;
                });
    }
}
