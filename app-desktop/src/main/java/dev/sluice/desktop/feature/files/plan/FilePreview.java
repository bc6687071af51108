package dev.sluice.desktop.feature.files.plan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.question.ReadingNotes;
import dev.sluice.domain.dryrun.DryRun;
import dev.sluice.domain.dryrun.SampleReader;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.dryrun.SampleRunner;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.format.DamagedFileException;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.LocalFile;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.format.spi.UnreadPart;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.pipeline.SensitiveRows;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.FieldType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a local file, read by the readers that its run will use and dry-run through the pipeline.
 *
 * @param entry the file inside an archive that the rows come from; empty for a plain file
 * @param detected a description of how the file is read
 * @param types by column, the type that the schema gives it
 * @param notes what the run will pass over, as far as the file has been read
 * @param readError what will stop the run from reading the file to its end, if that is known already
 */
record FilePreview(
        String entry,
        String detected,
        List<String> columns,
        Map<String, FieldType> types,
        List<Line> lines,
        ReadingNotes notes,
        @Nullable ReadError readError) {
    static final int ROWS = 50;

    private static final int COLUMNS = 60;
    private static final int ROWS_FOR_NOTES = 20_000;

    /** {@code values} is empty for a row that cannot be read. */
    record Line(
            @Nullable String sheet,
            long number,
            ObjectNode values,
            @Nullable Problem problem) {}

    /** With {@code isQuestion}, an answer solves it; otherwise the file is damaged or unsupported. */
    record ReadError(String reason, boolean isQuestion) {}

    static FilePreview of(Path file, Pipeline pipeline, ReadPlan plan) throws IOException {
        LocalFile source = LocalFile.of(file);
        try (var reading = new FileEntryReader(source, plan)) {
            FilePreview instead = null;
            for (FileEntry entry = reading.next(); entry != null; entry = reading.next()) {
                switch (entry) {
                    case FileEntry.Opened opened -> {
                        Optional<Question> question = opened.question();
                        return question.isPresent()
                                ? stopped(opened, new ReadError(question.get().title(), true))
                                : read(source.name(), opened, pipeline);
                    }
                    case FileEntry.Ambiguous unsure -> {
                        return stopped(unsure, new ReadError(unsure.question().title(), true));
                    }
                    case FileEntry.Rejected rejected -> {
                        return stopped(rejected, new ReadError(rejected.reason(), false));
                    }
                    case FileEntry.Skipped skipped ->
                        instead = stopped(skipped, new ReadError(skipped.reason(), false));
                }
            }
            return Objects.requireNonNull(instead, "A file always has a first entry");
        }
    }

    List<Line> failing() {
        return lines.stream().filter(line -> line.problem() != null).toList();
    }

    private static FilePreview stopped(FileEntry entry, ReadError readError) {
        return new FilePreview(entry.name(), "", List.of(), Map.of(), List.of(), ReadingNotes.NONE, readError);
    }

    private static FilePreview read(String file, FileEntry.Opened opened, Pipeline pipeline) throws IOException {
        List<Line> lines = new ArrayList<>();
        ReadError readError = null;
        try {
            var reader = new SampleReader(file, opened, Instant.now());
            var runner = new SampleRunner(pipeline);
            SampleRecord record;
            while (lines.size() < ROWS && (record = reader.next()) != null) {
                lines.add(line(record.row(), runner.next(record), pipeline.sensitive()));
            }
            // A totals row comes last.
            QuestionFinder.skipRows(opened, ROWS_FOR_NOTES);
        } catch (DamagedFileException e) {
            readError = new ReadError(e.reason(), false);
        }
        List<String> columns = lines.stream()
                .flatMap(line -> line.values().propertyStream().map(Map.Entry::getKey))
                .distinct()
                .limit(COLUMNS)
                .toList();
        Map<String, FieldType> types = new HashMap<>();
        for (Field field : pipeline.schema().fields()) {
            field.key().topLevelName().ifPresent(name -> types.put(name, field.type()));
        }
        var notes = ReadingNotes.of(
                "",
                SensitiveRows.hide(opened.rows().leftOut(), pipeline.sensitive()),
                opened.columns().added(),
                opened.columns().absent(),
                opened.layoutSoFar().unreadParts().stream()
                        .map(UnreadPart::name)
                        .toList());
        return new FilePreview(opened.name(), opened.layout().describe(), columns, types, lines, notes, readError);
    }

    /** A row that fails or is dropped before the graph is shown as it was there. */
    private static Line line(FileRow row, DryRun run, SensitiveFields sensitive) {
        Optional<Outcome.Failed> failure = run.firstFailure();
        ObjectNode values = run.typedRecord()
                .orElseGet(() -> failure.map(Outcome.Failed::current)
                                        .orElseGet(() -> run.visits().getLast().before())
                                instanceof ObjectNode current
                        ? current
                        : Json.object());
        return new Line(
                row.sheet(),
                row.line(),
                (ObjectNode) sensitive.hide(values),
                failure.map(failed -> sensitive.hide(failed.problem())).orElse(null));
    }
}
