package dev.sluice.runtime.source.files.run;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.lt;
import static com.mongodb.client.model.Filters.or;
import static com.mongodb.client.model.Filters.regex;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Sorts;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.pipeline.SensitiveRows;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.failure.index.RunTotalsStore.RunTotals;
import dev.sluice.runtime.platform.health.DiskSpace;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.work.RecordCounts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Turns stored runs into the receipts of the API. */
public record Receipts(RunStore store, Pipelines pipelines, RunAccess access, DiskSpace disk) {
    private static final int USUAL_PAGE = 50;
    private static final int LONGEST_PAGE = 500;
    private static final int LINES_ON_RECEIPT = 100;
    private static final int LINES_ON_PAGE = 1000;
    private static final int LONGEST_SEARCH = 1024;
    private static final Pattern CURSOR = Pattern.compile("(\\d{1,15})-(\\w+)");

    public Receipt get(String id) {
        return show(List.of(store.require(id))).getFirst();
    }

    /** The objects, each with the newest run that it asked for or that names it. A rejected run is the last choice. */
    public List<UploadApi.RawObject> withRuns(List<ObjectVersion> objects) {
        Map<String, List<Run>> byObject = store.ofObjects(objects);
        Map<String, RunTotals> totals = store.totals()
                .of(byObject.values().stream()
                        .flatMap(List::stream)
                        .map(Run::id)
                        .toList());
        return objects.stream()
                .map(object -> shown(
                        object,
                        byObject.getOrDefault(object.id(), List.of()).stream()
                                .reduce((older, newer) ->
                                        newer.wasRejectedUnread() && !older.wasRejectedUnread() ? older : newer)
                                .orElse(null),
                        totals))
                .toList();
    }

    RunApi.Receipts list(RunApi.Query query) {
        int limit = Objects.requireNonNullElse(query.limit(), USUAL_PAGE);
        if (limit < 1 || limit > LONGEST_PAGE) {
            throw ApiException.invalid("limit must be from 1 to " + LONGEST_PAGE + ".");
        }
        List<Run> found = store.runs()
                .find(filter(query))
                .sort(Sorts.descending("createdAt", "_id"))
                .limit(limit + 1)
                .into(new ArrayList<>());
        if (found.size() <= limit) {
            return new RunApi.Receipts(show(found), null);
        }
        Run last = found.get(limit - 1);
        return new RunApi.Receipts(
                show(found.subList(0, limit)), last.createdAt().toEpochMilli() + "-" + last.id());
    }

    public RunApi.Lines lines(RunApi.LinesFrom request) {
        Run run = store.require(request.id());
        int from = Math.clamp(Objects.requireNonNullElse(request.from(), 0), 0, Integer.MAX_VALUE - LINES_ON_PAGE);
        int to = from + LINES_ON_PAGE;
        return new RunApi.Lines(lines(run, store.files().lines(List.of(run.id()), from, to), from, to));
    }

    private Bson filter(RunApi.Query query) {
        List<Bson> all = new ArrayList<>(List.of(access.visible()));
        if (query.pipeline() != null) {
            all.add(eq("owner.pipelineId", pipelines.require(query.pipeline()).id()));
        }
        if (query.under() != null) {
            if (!Stream.of(query.under().split("/", 2)).allMatch(Codes::isTenantCode)) {
                throw ApiException.invalid("under must be an organisation or a project, such as acme/markets.");
            }
            all.add(regex("owner.pipeline", "^" + query.under() + "/"));
        }
        if (query.status() != null) {
            all.add(eq("status", query.status()));
        }
        if (query.token() != null) {
            all.add(eq("tokens", query.token()));
        }
        if (query.search() != null && !query.search().isBlank()) {
            String search = query.search().strip();
            if (search.length() > LONGEST_SEARCH || search.indexOf(0) >= 0) {
                throw ApiException.invalid("search must be plain text of at most " + LONGEST_SEARCH + " characters.");
            }
            String literal = Pattern.quote(search);
            all.add(or(
                    regex("file", literal, "i"),
                    regex("name", literal, "i"),
                    regex("tokens", literal, "i"),
                    eq(search)));
        }
        if (query.after() != null) {
            Matcher cursor = CURSOR.matcher(query.after());
            if (!cursor.matches()) {
                throw ApiException.invalid("after must be the next of an earlier page.");
            }
            Instant time = Instant.ofEpochMilli(Long.parseLong(cursor.group(1)));
            all.add(Filters.lte("createdAt", time));
            all.add(or(lt("createdAt", time), lt("_id", cursor.group(2))));
        }
        return and(all);
    }

    private List<Receipt> show(List<Run> page) {
        List<String> ids = page.stream().map(Run::id).toList();
        Map<String, List<RunFiles.FinishedFile>> done = store.files().lines(ids, 0, LINES_ON_RECEIPT);
        Map<String, RunTotals> totals = store.totals().of(ids);
        List<String> originals = access.visibleAmong(page.stream()
                .filter(run -> run.hold() == RunApi.Hold.DUPLICATE)
                .flatMap(run -> Stream.ofNullable(run.duplicateOf()))
                .toList());
        return page.stream()
                .map(run -> receipt(
                        run,
                        totals.getOrDefault(run.id(), RunTotals.NONE),
                        originals,
                        lines(run, done, 0, LINES_ON_RECEIPT)))
                .toList();
    }

    /** Lines that were written after the run was read are left out, so that they agree with its counts. */
    private List<RunApi.Line> lines(Run run, Map<String, List<RunFiles.FinishedFile>> done, int from, int to) {
        SensitiveFields sensitive = sensitive(run);
        int finished = run.progress().files().all();
        return Stream.concat(
                        done.getOrDefault(run.id(), List.of()).stream()
                                .filter(line -> line.number() < finished)
                                .map(RunFiles.FinishedFile::line),
                        Stream.ofNullable(
                                from <= finished && finished < to
                                        ? run.progress().current()
                                        : null))
                .map(file -> file.toApi(sensitive))
                .toList();
    }

    private SensitiveFields sensitive(Run run) {
        return Optional.ofNullable(run.owner())
                .map(owner -> pipelines
                        .sensitive(owner.pipelineId())
                        .since(run.execution().pipelineVersion()))
                .orElse(SensitiveFields.NONE);
    }

    /** {@code originals} are the runs that the caller may be sent to from a duplicate. */
    private Receipt receipt(Run run, RunTotals totals, List<String> originals, List<RunApi.Line> lines) {
        Checkpoint progress = run.progress();
        RecordCounts counts = progress.counts();
        Run.Execution execution = run.execution();
        Question question = run.status() == RunApi.Status.HELD ? run.reading().asked() : null;
        String reason = SensitiveRows.hideFirstRow(run.reason(), sensitive(run));
        if (reason != null && RunQuestions.mayQuoteSensitive(run, pipelines)) {
            question = question == null ? null : question.withoutExamples();
            reason = run.hold() == RunApi.Hold.OUTAGE
                    ? "A target is unavailable. Nothing is lost. Resume the run when the target is back."
                    : Question.withoutExamples(reason);
        }
        return new Receipt(
                run.id(),
                run.file(),
                pipeline(run),
                run.token(),
                run.status(),
                counts.read(),
                counts.delivered(),
                counts.filtered(),
                counts.failed(),
                reason,
                run.name(),
                run.origin().source(),
                totals.open(),
                progress.effects() == null
                        ? Map.of()
                        : progress.effects().plus(totals.effects()).toApi(),
                run.hold(),
                run.status().isActive() || run.status() == RunApi.Status.HELD
                        ? run.repeat().phase()
                        : null,
                run.repeat().replaces(),
                run.repeat().replacedBy(),
                run.hold() == RunApi.Hold.DUPLICATE
                                && run.duplicateOf() != null
                                && originals.contains(run.duplicateOf())
                        ? run.duplicateOf()
                        : null,
                run.loads().gap() == null,
                run.undo(),
                question == null ? null : question.columns(),
                question,
                Stream.of(run.notes(), run.repeat().allNotes(), diskNotes(run))
                        .flatMap(List::stream)
                        .toList(),
                execution.pipelineVersion(),
                run.bytes(),
                Math.min(
                        run.bytes(),
                        run.position().bytesBefore() + run.position().bytesOfObject()),
                run.createdAt(),
                execution.startedAt(),
                execution.endedAt(),
                progress.files().all() + (progress.current() == null ? 0 : 1),
                lines);
    }

    /** A run at work may be waiting for a store that cannot write. */
    private List<String> diskNotes(Run run) {
        return run.status().isActive() ? disk.whyFull().stream().toList() : List.of();
    }

    private static UploadApi.RawObject shown(ObjectVersion object, @Nullable Run run, Map<String, RunTotals> totals) {
        return run == null
                ? new UploadApi.RawObject(object.key(), object.size(), object.time(), true, null, null, false, null)
                : new UploadApi.RawObject(
                        object.key(),
                        object.size(),
                        object.time(),
                        false,
                        run.id(),
                        run.status(),
                        run.status()
                                .hasNothingLeftOpen(
                                        run.reason(),
                                        totals.getOrDefault(run.id(), RunTotals.NONE)
                                                .open()),
                        pipeline(run));
    }

    private static @Nullable PipelineRef pipeline(Run run) {
        return run.owner() == null ? null : PipelineRef.parse(run.owner().pipeline());
    }
}
