package dev.sluice.runtime.source.files.run;

import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.io.FileSource;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.model.pipeline.FieldOrigins;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.pipeline.SensitiveRows;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.source.files.answer.HistoryRevision;
import dev.sluice.runtime.source.files.answer.ReadAnswer;
import dev.sluice.runtime.source.files.answer.ReadHistoryStore;
import dev.sluice.runtime.source.files.raw.ObjectGoneException;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.bson.conversions.Bson;

/** Shows the questions that runs are held on, and lets those runs go on that their pipeline now has an answer for. Thread-safe. */
public record RunQuestions(
        RunStore store,
        ReadHistoryStore histories,
        Pipelines pipelines,
        RawBucket bucket,
        TargetWriter.Opener targets) {
    private static final Bson ASKING =
            Filters.and(Filters.eq("status", Status.HELD), Filters.in("hold", Hold.AMBIGUITY, Hold.COLUMNS));

    /** What the entry with this number asks before its first row. */
    public static Optional<Question> ofEntry(FileSource source, ReadPlan plan, int number) throws IOException {
        try (var reader = new FileEntryReader(source, plan)) {
            FileEntry entry = reader.next();
            while (entry != null && entry.number() < number) {
                entry = reader.next();
            }
            return switch (entry) {
                case FileEntry.Ambiguous ambiguous -> Optional.of(ambiguous.question());
                case FileEntry.Opened opened -> opened.question();
                case null, default -> Optional.empty();
            };
        }
    }

    /** Whether the run's reason and question were stored while a field that is sensitive now was not hidden. Releases up to 3 hid none. */
    static boolean mayQuoteSensitive(Run run, Pipelines pipelines) {
        Integer version = run.execution().pipelineVersion();
        if (run.status() != Status.HELD
                || version == null
                || pipelines.byId(run.pipelineId()).isEmpty()) {
            return false;
        }
        boolean olderRelease = run.reading().beforeQuestions()
                || (run.hold() == Hold.AMBIGUITY && run.reading().question() == null);
        SensitiveFields hidden = olderRelease
                ? SensitiveFields.NONE
                : pipelines.version(run.pipelineId(), version).pipeline().sensitive();
        return !hidden.paths()
                .containsAll(
                        pipelines.sensitive(run.pipelineId()).since(version).paths());
    }

    /** The fields that the targets' columns give a type. Throws an {@code ApiException} if a target cannot be asked. */
    public List<Field> impliedFields(LivePipeline pipeline) {
        Map<String, Field> fields = new LinkedHashMap<>();
        for (String id : pipeline.pipeline().targets().keySet()) {
            for (Map.Entry<String, FieldType> column :
                    targets.open(pipeline, id).columnTypes().entrySet()) {
                for (Field field :
                        new FieldOrigins(pipeline.pipeline(), id, column.getKey()).implied(column.getValue())) {
                    fields.putIfAbsent(field.name(), field);
                }
            }
        }
        return List.copyOf(fields.values());
    }

    /** Queues each held run of the pipeline whose question has been answered since it pinned its history. */
    public void resumeAnswered(String pipelineId) {
        store.oldest(pipelineId, ASKING).into(new ArrayList<>()).forEach(this::resumeIfAnswered);
    }

    /** Does nothing unless the run is held on a question. The caller wakes the launcher. */
    public void resumeIfAnswered(Run run) {
        List<RunAnswer> answers = run.status() == Status.HELD ? newAnswers(run) : List.of();
        if (!answers.isEmpty()) {
            store.requeue(run, run.reading().plus(answers));
        }
    }

    /** The remembered answers that fit the run's question, and that it has not read with. */
    List<RunAnswer> newAnswers(Run run) {
        Question question = run.reading().asked();
        if (question == null) {
            return List.of();
        }
        List<ReadAnswer> known = new ArrayList<>(pinned(run).readAnswers());
        run.reading().runAnswers().forEach(each -> known.add(each.answer()));
        return histories.newest(run.pipelineId()).readAnswers().stream()
                .filter(answer -> answer.fits(question) && !known.contains(answer))
                .map(RunAnswer::fallback)
                .toList();
    }

    /** The question with its rows, less what is sensitive. If the file's start does not ask it, or the file is gone, it has none. */
    Question withRows(Run run) {
        Question question = read(run);
        return mayQuoteSensitive(run, pipelines) ? question.withoutExamples() : question;
    }

    private Question read(Run run) {
        Question stored = run.reading().asked();
        Integer version = run.execution().pipelineVersion();
        if (run.status() != Status.HELD || stored == null || version == null) {
            throw ApiException.conflict(
                    "The run " + run.id() + " is not held on a question. See: sluice runs show " + run.id());
        }
        LivePipeline pipeline = pipelines.version(run.pipelineId(), version);
        ReadPlan plan = run.readPlan(pipeline.pipeline(), pinned(run));
        try {
            plan = plan.withImplied(impliedFields(pipeline));
        } catch (ApiException e) {
            // Most questions do not depend on a target, so one that is down must not hide them.
        }
        ObjectVersion object = store.object(run, run.position().object()).orElseThrow();
        try {
            return ofEntry(bucket.source(object), plan, run.position().entry())
                    .map(asked -> hiddenSince(pipeline, asked))
                    .orElse(stored);
        } catch (IOException e) {
            if (ExceptionUtils.indexOfType(e, ObjectGoneException.class) >= 0) {
                return stored;
            }
            throw new UncheckedIOException(e);
        }
    }

    /** The question less what is sensitive in this version of the pipeline, or in a later one. */
    private Question hiddenSince(LivePipeline pipeline, Question question) {
        int current = pipelines.byId(pipeline.id()).orElse(pipeline).version();
        Question shown = question;
        for (int version = pipeline.version(); version <= current; version++) {
            shown = SensitiveRows.hide(
                    shown, pipelines.version(pipeline.id(), version).pipeline());
        }
        return shown;
    }

    private HistoryRevision pinned(Run run) {
        return histories.revision(
                run.pipelineId(), Objects.requireNonNullElse(run.reading().revision(), 0));
    }
}
