package dev.sluice.domain.model.record;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Why one record failed, in words for the person who will fix it.
 *
 * @param cause what is wrong, with no value of the record in it, so that like failures group: "close is not a decimal"
 * @param message what is wrong with this record: "close is "n/a", which is not a decimal"
 * @param advice the way out, as whole sentences
 * @param field the key of the offending field
 * @param value the offending value as short JSON text
 * @param stack the stack of the exception behind it, if there was one
 * @param parts if several fields are wrong, the problem of each. The message and the advice then hold those of all, and the
 *     other components are those of the first
 */
public record Problem(
        Type type,
        String cause,
        String message,
        String advice,
        @Nullable String field,
        @Nullable String value,
        @Nullable String stack,
        @Nullable List<Problem> parts) {

    /** Comes between the messages of a record's problems. */
    public static final String SEPARATOR = "; ";

    public Problem(
            Type type,
            String cause,
            String message,
            String advice,
            @Nullable String field,
            @Nullable String value,
            @Nullable String stack) {
        this(type, cause, message, advice, field, value, stack, null);
    }

    /** Failure logs hold these names as {@code error.type}. */
    public enum Type {
        UNREADABLE_ROW,
        MISSING_VALUE,
        INVALID_VALUE,
        INCOMPARABLE_VALUES,
        REFUSED_BY_RULE,
        TARGET_REFUSED,
        TARGET_UNAVAILABLE,
        INTERNAL_ERROR
    }

    public static Problem of(Type type, String cause, String advice) {
        return new Problem(type, cause, cause, advice, null, null, null);
    }

    /** A field whose value {@code complaint}, as in "is not a decimal". */
    public static Problem ofValue(Type type, String field, JsonNode value, String complaint, String advice) {
        String shown = Values.abbreviate(value);
        return new Problem(
                type,
                field + " " + complaint,
                field + " is " + shown + ", which " + complaint,
                advice,
                field,
                shown,
                null);
    }

    /** The problems of one record, at least one, as one problem. */
    public static Problem ofAll(List<Problem> parts) {
        Problem first = parts.getFirst();
        return parts.size() == 1
                ? first
                : new Problem(
                        first.type,
                        first.cause,
                        parts.stream().map(Problem::message).collect(Collectors.joining(SEPARATOR)),
                        parts.stream().map(Problem::advice).distinct().collect(Collectors.joining(" ")),
                        first.field,
                        first.value,
                        null,
                        List.copyOf(parts));
    }

    /** The problem of each field that is wrong, or else this one alone. */
    public List<Problem> each() {
        return parts == null ? List.of(this) : parts;
    }

    public Problem withField(String field) {
        return new Problem(type, cause, message, advice, field, value, stack);
    }

    /** Adds to the message, and not to the cause, what differs from record to record. */
    public Problem withDetail(String detail) {
        return detail.isBlank() ? this : new Problem(type, cause, message + ": " + detail, advice, field, value, stack);
    }

    public Problem withStack(String stack) {
        return new Problem(type, cause, message, advice, field, value, stack);
    }

    /** The message and the advice. */
    public String description() {
        return message + (message.endsWith(".") ? " " : ". ") + advice;
    }
}
