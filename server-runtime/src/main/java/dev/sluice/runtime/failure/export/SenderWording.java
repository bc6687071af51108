package dev.sluice.runtime.failure.export;

import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.model.record.Problem;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/** Says what is wrong with a row to the person who sent it, who knows their file and nothing of the pipeline. */
final class SenderWording {
    private static final String OUR_SIDE = "The row could not be processed on our side, and needs no correction";
    private static final List<Map.Entry<Pattern, String>> REWORDED = List.of(
            Map.entry(Pattern.compile("^is required but has no value"), "is empty, and must be filled in"),
            Map.entry(Pattern.compile("(?s)^does not match the pattern .*"), "is not written in the agreed form"),
            Map.entry(
                    Pattern.compile("^has more decimal places than the scale of (\\d+)"),
                    "has more than $1 decimal places"),
            Map.entry(Pattern.compile("^is not a decimal"), "is not a number"),
            Map.entry(Pattern.compile("^is not a timestamp"), "is not a date with a time"),
            Map.entry(
                    Pattern.compile("(?s)^(could not be computed|has no match|does not match).*"),
                    "does not have the expected content"));

    private SenderWording() {}

    /** A log's problems. Each one's cause has no value in it, so like ones can be counted. */
    static List<Problem> problems(FailureLog log) {
        FailureLog.Context context = log.context();
        if (context != null && context.problems() != null) {
            return context.problems();
        }
        String message = log.error().message();
        return List.of(new Problem(
                EnumUtils.getEnum(Problem.Type.class, log.error().type(), Problem.Type.INTERNAL_ERROR),
                context == null ? message : context.cause(),
                message,
                "",
                context == null ? null : context.field(),
                null,
                null));
    }

    /** {@code column} is the sender's name for the problem's field, if it has one. */
    static String of(Problem problem, @Nullable String column) {
        return switch (problem.type()) {
            case TARGET_UNAVAILABLE, INTERNAL_ERROR -> OUR_SIDE;
            case TARGET_REFUSED -> (column == null ? "The row" : column) + " was not accepted by the receiving system";
            case UNREADABLE_ROW, REFUSED_BY_RULE, MISSING_VALUE, INVALID_VALUE, INCOMPARABLE_VALUES -> {
                String prefix = problem.field() + " ";
                if (column == null || !problem.cause().startsWith(prefix)) {
                    yield problem.type() == Problem.Type.REFUSED_BY_RULE ? problem.message() : problem.cause();
                }
                String complaint = problem.cause().substring(prefix.length());
                for (Map.Entry<Pattern, String> rewording : REWORDED) {
                    complaint = rewording.getKey().matcher(complaint).replaceFirst(rewording.getValue());
                }
                yield column + " " + complaint;
            }
        };
    }
}
