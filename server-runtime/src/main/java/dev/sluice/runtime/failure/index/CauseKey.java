package dev.sluice.runtime.failure.index;

import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.failure.log.ShortIds;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The cause by which similar failures are grouped. */
public record CauseKey(
        String id,
        @Nullable Stage stage,
        String step,
        String errorType,
        @Nullable String field,
        String title) {
    private static final int LONGEST_TITLE = 300;

    /** Quoted text, and words with a digit in them: numbers, ids, times and addresses. */
    private static final Pattern VALUE =
            Pattern.compile("\"[^\"]*\"|(?<!\\w)'[^']*'|(?<![\\w.:-])(?=[\\w.:-]*\\d)[\\w.:-]*\\w");

    static CauseKey of(FailureLog log, String step) {
        FailureLog.Context context = log.context();
        Stage stage = context == null ? null : context.stage();
        String field = context == null ? null : context.field();
        String cause = context == null ? withoutValues(log.error().message()) : context.cause();
        return of(stage, step, log.error().type(), field, cause);
    }

    /** The cause under which a record counts when it meets this problem, which is of one field. */
    public static CauseKey of(@Nullable Stage stage, String step, Problem problem) {
        return of(stage, step, problem.type().name(), problem.field(), problem.cause());
    }

    private static CauseKey of(
            @Nullable Stage stage, String step, String errorType, @Nullable String field, String cause) {
        String title = Values.truncate(cause, LONGEST_TITLE);
        String type = Values.truncate(errorType, LONGEST_TITLE);
        String id = ShortIds.of(Json.text(Arrays.asList(stage, step, type, field, title)));
        return new CauseKey(id, stage, step, type, field, title);
    }

    /** The cause as people are shown it. A title that was guessed from a message may still hold a value. */
    public CauseKey hiding(SensitiveFields sensitive) {
        return stage != null || sensitive.isEmpty()
                ? this
                : new CauseKey(id, null, step, errorType, field, FailureLog.HIDDEN_ERROR);
    }

    /** Sluice's own logs state their cause. For others it must be guessed from the message. */
    private static String withoutValues(String message) {
        String firstLine = Values.truncate(message.lines().findFirst().orElse(""), 2 * LONGEST_TITLE);
        String masked = VALUE.matcher(firstLine).replaceAll("…");
        return masked.codePoints().anyMatch(Character::isLetter) ? masked : firstLine;
    }
}
