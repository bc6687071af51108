package dev.sluice.domain.failure;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.engine.Arrival;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.format.FileLayout;
import dev.sluice.domain.format.document.ParentFields;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.RepeatedKey;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.domain.raw.RawNameConvention;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One object in the failure bucket. The names of these components are its stored format.
 *
 * @param originalInput the record as it arrived; for an unreadable row, its raw text
 * @param currentInput the record where it failed
 * @param context absent from logs that Data Nadhi wrote
 * @param encrypted if sensitive values are hidden in this log, the log with those values, under the master key
 */
public record FailureLog(
        Instant timestamp,
        String organisationId,
        String projectId,
        String pipelineId,
        String messageId,
        JsonNode originalInput,
        JsonNode currentInput,
        ErrorInfo error,
        @Nullable Context context,
        @Nullable String encrypted) {
    public static final int FORMAT_VERSION = 1;

    /** Stands for an error of Data Nadhi's, whose logs do not tell a cause from its values. */
    public static final String HIDDEN_ERROR = "The error is hidden, because it may quote a sensitive value";

    /** By its key, what is wrong with each field that the log names. */
    public Map<String, String> wrongFields() {
        Map<String, String> wrong = new LinkedHashMap<>();
        if (context != null && context.problems() != null) {
            context.problems().forEach(problem -> wrong.put(String.valueOf(problem.field()), problem.message()));
        } else if (context != null && context.field() != null) {
            wrong.put(context.field(), error.message());
        }
        return wrong;
    }

    public FailureLog withEncrypted(@Nullable String text) {
        return new FailureLog(
                timestamp,
                organisationId,
                projectId,
                pipelineId,
                messageId,
                originalInput,
                currentInput,
                error,
                context,
                text);
    }

    /** The log as people are shown it: with the values of these fields hidden, and without its encrypted part. */
    public FailureLog hiding(SensitiveFields sensitive) {
        if (sensitive.isEmpty()) {
            return withEncrypted(null);
        }
        return new FailureLog(
                timestamp,
                organisationId,
                projectId,
                pipelineId,
                messageId,
                sensitive.hide(originalInput),
                sensitive.hide(currentInput),
                context == null
                        ? new ErrorInfo(HIDDEN_ERROR, error.type(), "", HIDDEN_ERROR)
                        : error.saying(
                                context.problems() == null
                                        ? sensitive.message(
                                                error.message(), context.cause(), context.field(), context.value())
                                        : sensitive
                                                .hide(Problem.ofAll(context.problems()))
                                                .message()),
                context == null ? null : context.hiding(sensitive),
                null);
    }

    /** {@code description} is for a person who does not program. */
    public record ErrorInfo(String message, String type, String stack, String description) {
        /** Comes between the record's way through the pipeline and the stack of an exception. */
        public static final String CAUSED_BY = "\nCaused by: ";

        /** The error with another message, and without the exception behind it. */
        private ErrorInfo saying(String other) {
            String way = stack.replace(message, other).split(CAUSED_BY, 2)[0];
            return new ErrorInfo(other, type, way, description.replace(message, other));
        }
    }

    /**
     * What Sluice needs to group the failure and to replay the record.
     *
     * @param route the nodes that led here; with {@code stage} and {@code branch}, it tells one record's logs apart
     * @param value the offending value as short JSON text
     * @param cause the message with the record's values taken out
     * @param problems if several fields are wrong, the problem of each. The field, the value and the cause are the first's
     * @param attemptId shared by the logs of one attempt at the record, however often that attempt's batch is retried
     * @param deliveries the deliveries already made, in this attempt and all before it
     * @param undelivered arrivals that have a delivery id but that no target has taken yet
     */
    public record Context(
            int formatVersion,
            Stage stage,
            @Nullable String nodeId,
            List<String> route,
            @Nullable String branch,
            @Nullable String field,
            @Nullable String value,
            String cause,
            @Nullable List<Problem> problems,
            int pipelineVersion,
            String workflowId,
            String attemptId,
            Metadata metadata,
            List<Arrival> deliveries,
            List<Arrival> undelivered,
            @Nullable Source source) {
        private Context hiding(SensitiveFields sensitive) {
            return new Context(
                    formatVersion,
                    stage,
                    nodeId,
                    route,
                    branch,
                    field,
                    sensitive.mayShowValueOf(field) ? value : null,
                    cause,
                    problems == null
                            ? null
                            : problems.stream().map(sensitive::hide).toList(),
                    pipelineVersion,
                    workflowId,
                    attemptId,
                    metadata,
                    deliveries,
                    undelivered,
                    source == null
                            ? null
                            : new Source(
                                    source.file(),
                                    source.name(),
                                    source.entry(),
                                    source.line(),
                                    source.header(),
                                    ParentFields.removedFrom(source.dialect()),
                                    source.formats(),
                                    source.repeats()));
        }
    }

    /**
     * The record's position in its file, and how that file was read.
     *
     * @param file the object's key
     * @param name what its sender calls the object
     * @param entry the name inside an archive
     * @param repeats null unless the row repeats the key of an earlier one
     */
    public record Source(
            String file,
            String name,
            @Nullable String entry,
            long line,
            List<String> header,
            FileOptions dialect,
            Map<String, String> formats,
            @Nullable RepeatedKey repeats) {

        /** Earlier releases logged no name. */
        public Source {
            name = Objects.requireNonNullElseGet(name, () -> RawNameConvention.likelyName(file));
        }

        public static Source of(String file, String name, @Nullable String entry, long line, FileLayout layout) {
            return new Source(file, name, entry, line, layout.header(), layout.dialect(), layout.formats(), null);
        }

        public Source repeating(@Nullable RepeatedKey key) {
            return key == null ? this : new Source(file, name, entry, line, header, dialect, formats, key);
        }

        public FileLayout layout() {
            return new FileLayout(dialect, header, formats);
        }

        /** The file as a person knows it: its own name, without folders. */
        public String shortName() {
            return entry == null ? name : RawKeys.fileName(entry);
        }
    }
}
