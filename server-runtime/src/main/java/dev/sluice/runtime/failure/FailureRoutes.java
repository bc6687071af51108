package dev.sluice.runtime.failure;

import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.CountRequest;
import dev.sluice.domain.api.FailureApi.Counted;
import dev.sluice.domain.api.FailureApi.Detail;
import dev.sluice.domain.api.FailureApi.FailedMessage;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.Messages;
import dev.sluice.domain.api.FailureApi.OfFailure;
import dev.sluice.domain.api.FailureApi.Page;
import dev.sluice.domain.api.FailureApi.PageRequest;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.api.FailureApi.StatusChange;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.record.Values;
import dev.sluice.runtime.platform.web.Routes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Answers the API's questions about failures, and archives and restores them. */
final class FailureRoutes {
    private static final int LONGEST_NOTE = 1000;

    private final Index index;
    private final Shelves shelves;
    private final Finder finder;
    private final LogBucket bucket;
    private final CauseReport causes;

    FailureRoutes(Index index, Shelves shelves, Finder finder, LogBucket bucket) {
        this.index = index;
        this.shelves = shelves;
        this.finder = finder;
        this.bucket = bucket;
        this.causes = new CauseReport(index.tallies(), index.failures(), finder);
    }

    void addTo(Routes routes, FailureAccess access) {
        var exports = new Exports(shelves, finder, bucket);
        routes.serve(FailureApi.TREE, _ -> shelves.tree(access::visible));
        routes.serve(FailureApi.CAUSES, selection -> causes.of(query(selection)));
        routes.serve(FailureApi.PAGE, this::page);
        routes.serve(FailureApi.MESSAGES, this::messages);
        routes.serve(FailureApi.COUNT, this::count);
        routes.serve(FailureApi.DETAIL, this::detail);
        routes.about(failure -> access.subject(failure.id()), FailureApi.DETAIL);
        routes.serve(FailureApi.ARCHIVE, change -> move(change, FailureStatus.OPEN, FailureStatus.ARCHIVED));
        routes.serve(FailureApi.RESTORE, change -> move(change, FailureStatus.ARCHIVED, FailureStatus.OPEN));
        routes.stream(FailureApi.EXPORT, export -> exports.of(query(export.selection()), export));
        routes.serve(FailureApi.REINDEX, new Reindexer(index, bucket)::next);
    }

    private Query query(Selection selection) {
        return finder.query(shelves.require(selection.pipeline()), selection);
    }

    private Page page(PageRequest request) {
        List<Failure> found = new ArrayList<>();
        Progress progress = finder.walk(
                query(request.selection()),
                request.after(),
                FailureApi.pageSize(request.limit()),
                part -> part.forEach(failure -> found.add(failure.view())));
        return new Page(found, progress);
    }

    private Messages messages(PageRequest request) {
        Query query = query(request.selection());
        List<Indexed> found = new ArrayList<>();
        Progress progress = finder.walk(
                query,
                request.after(),
                FailureApi.pageSize(request.limit()),
                part -> found.addAll(finder.oneForEachRecord(query, part)));
        Map<String, DossierState> states = index.dossiers()
                .byIds(found.stream()
                        .map(failure -> Indexed.dossierId(failure.id()))
                        .toList());
        return new Messages(
                found.stream()
                        .flatMap(failure -> Stream.ofNullable(states.get(Indexed.dossierId(failure.id())))
                                .map(state ->
                                        new FailedMessage(failure.messageId(), failure.view(), state.summaries())))
                        .toList(),
                progress);
    }

    private Counted count(CountRequest request) {
        Query query = query(request.selection());
        if (query.isTallied() && request.after() == null) {
            FailureApi.Causes grouped = causes.of(query);
            if (grouped.complete()) {
                return new Counted(grouped.total(), new Progress(grouped.total(), grouped.total(), null));
            }
        }
        var count = new AtomicLong();
        Progress progress = finder.walk(query, request.after(), Long.MAX_VALUE, part -> count.addAndGet(part.size()));
        return new Counted(count.get(), progress);
    }

    private Detail detail(OfFailure request) {
        Supplier<ApiException> missing = () -> ApiException.notFound(
                "There is no failure " + Values.cut(request.id(), 80) + ". Retention may have deleted it.");
        DossierState state =
                index.dossiers().byId(Indexed.dossierId(request.id())).orElseThrow(missing);
        Shelf shelf =
                index.tallies().totals(state.pipeline()).orElseThrow(missing).shelf();
        Indexed failure = index.failures().byIds(shelf, List.of(request.id())).stream()
                .findFirst()
                .orElseThrow(missing);
        LogRef log = request.objectKey() == null
                ? failure.log()
                : state.logs().stream()
                        .filter(other -> other.key().equals(request.objectKey()))
                        .findFirst()
                        .orElseThrow(() -> ApiException.notFound(
                                "That objectKey is not one of this failure's logs. Take one from its history."));
        return switch (bucket.read(log)) {
            case StoredLog.Found found ->
                new Detail(
                        shelves.address(shelf),
                        failure.view(),
                        found.log(),
                        bucket.name(),
                        log.key(),
                        state.summaries());
            case StoredLog.Unusable unusable -> throw ApiException.notFound(unusable.explanation());
        };
    }

    private Counted move(StatusChange change, FailureStatus from, FailureStatus to) {
        String note = change.note() == null || change.note().isBlank()
                ? null
                : change.note().strip();
        if (note != null && note.length() > LONGEST_NOTE) {
            throw ApiException.invalid("A note can have at most 1,000 characters. Shorten it.");
        }
        Query query = query(change.selection().onlyWith(from));
        var moved = new AtomicLong();
        Progress progress = finder.walk(
                query,
                change.after(),
                Long.MAX_VALUE,
                part -> moved.addAndGet(index.ledger()
                        .change(
                                query.shelf(),
                                part.stream().map(Indexed::messageId).toList(),
                                (open, _) -> {
                                    long count = 0;
                                    for (Indexed failure : part) {
                                        count += open.apply(failure.messageId()).move(failure.id(), from, to, note)
                                                ? 1
                                                : 0;
                                    }
                                    return count;
                                })));
        return new Counted(moved.get(), progress);
    }
}
