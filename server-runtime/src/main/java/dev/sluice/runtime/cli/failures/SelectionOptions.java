package dev.sluice.runtime.cli.failures;

import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.runtime.cli.terminal.TimeConverter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options by which every {@code sluice failures} command chooses its failures. */
class SelectionOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = "--pipeline",
            required = true,
            paramLabel = "P",
            description = "ORG/PROJECT/PIPELINE, by codes or by ids.")
    String pipeline;

    @Option(
            names = "--search",
            paramLabel = "TEXT",
            description = "A message id, text in the error or record, or '$.path = value'.")
    @Nullable
    String search;

    @Option(names = "--cause", paramLabel = "ID", description = "One cause, from `sluice failures causes`.")
    @Nullable
    String cause;

    @Option(names = "--step", paramLabel = "STEP", description = "A node's id, or read, repair, prepare or schema.")
    @Nullable
    String step;

    @Option(
            names = "--file",
            paramLabel = "NAME",
            description = "Rows of the files of this name, or of this key in the raw bucket.")
    @Nullable
    String file;

    @Option(names = "--run", paramLabel = "ID", description = "Rows of this file run.")
    @Nullable
    String run;

    @Option(
            names = "--since",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description = "Failed at or after: 30m, 24h or 7d ago, a date, or an ISO time.")
    @Nullable
    Instant since;

    @Option(names = "--until", paramLabel = "TIME", converter = TimeConverter.class, description = "Failed before.")
    @Nullable
    Instant until;

    @Option(names = "--id", paramLabel = "ID", description = "This failure. May be repeated.")
    List<String> ids = new ArrayList<>();

    /** The options of the commands that only read, which also take {@code --status}. */
    static final class WithStatus extends SelectionOptions {
        @Option(
                names = "--status",
                paramLabel = "S",
                description = "open (the default), replaying, resolved, archived or all.")
        String status = FailureStatus.OPEN.code();

        Selection selectionWithStatus() {
            if (status.equalsIgnoreCase("all")) {
                return selection();
            }
            FailureStatus chosen = LowerCaseCode.find(FailureStatus.class, status.toLowerCase(Locale.ROOT))
                    .orElseThrow(() -> new ParameterException(
                            command.commandLine(), "--status must be open, replaying, resolved, archived or all."));
            return selection().withStatuses(chosen);
        }

        String nothingFound() {
            String failures = status.equalsIgnoreCase("all") ? "failures" : status + " failures";
            return pipeline + " has no " + failures + (isNarrowed() ? " that match." : ".");
        }
    }

    Selection selection() {
        return new Selection(
                pipeline, null, since, until, cause, step, file, run, null, search, ids.isEmpty() ? null : ids, null);
    }

    boolean isNarrowed() {
        Selection given = selection();
        return !given.withSearch(search == null || search.isBlank() ? null : search)
                .equals(Selection.of(pipeline));
    }

    /** A command that changes failures must be told which, so that a forgotten filter cannot mean all of them. */
    Selection explicitSelection(boolean all) {
        if (!all && !isNarrowed()) {
            throw new ParameterException(
                    command.commandLine(), "Say which failures: --all, or a filter such as --cause, --search or --id.");
        }
        return selection();
    }
}
