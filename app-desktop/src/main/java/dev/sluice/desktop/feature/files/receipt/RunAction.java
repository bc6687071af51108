package dev.sluice.desktop.feature.files.receipt;

import dev.sluice.desktop.ui.Rights;
import dev.sluice.desktop.ui.Section;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.ResultApi;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import java.util.List;
import java.util.stream.Stream;

/** The buttons of a receipt. */
enum RunAction {
    REPAIR("Repair the failed rows…"),
    SEE_RECORDS("See the records"),
    OPEN_PIPELINE("Open the pipeline"),
    RESUME("Resume…"),
    REPORT("Report for the sender…"),
    CANCEL("Cancel run…"),
    CANCEL_UNDO("Cancel the undo…"),
    UNDO("Undo…"),
    RUN_AGAIN("Run again…"),
    REPLACE("Replace with a corrected file…");

    final String text;

    RunAction(String text) {
        this.text = text;
    }

    /** Those that suit the run's state and the user's rights. */
    static List<RunAction> of(Receipt run, Rights rights) {
        return Stream.of(values()).filter(action -> action.suits(run, rights)).toList();
    }

    private boolean suits(Receipt run, Rights rights) {
        Status status = run.status();
        boolean wasLoaded = run.pipeline() != null && status != Status.REJECTED;
        return switch (this) {
            case REPAIR ->
                status != Status.UNDOING
                        && wasLoaded
                        && run.open() > 0
                        && !status.isActive()
                        && rights.may(DraftApi.CREATE, run.pipeline());
            case SEE_RECORDS ->
                wasLoaded
                        && run.delivered() > 0
                        && !status.isActive()
                        && status != Status.UNDOING
                        && rights.may(ResultApi.LATEST, run.pipeline());
            case OPEN_PIPELINE -> run.hold() == Hold.PIPELINE && rights.may(Section.PIPELINES.route(), run.pipeline());
            case RESUME ->
                status == Status.HELD
                        && run.hold() != Hold.PIPELINE
                        && run.hold() != Hold.DUPLICATE
                        && run.hold() != Hold.CORRECTIONS;
            case REPORT -> wasLoaded && run.open() > 0 && !status.isActive() && status != Status.UNDOING;
            case CANCEL -> status.isActive() || status == Status.HELD;
            case CANCEL_UNDO -> status == Status.UNDOING && RunLabels.isUndoPaused(run);
            // A cancelled run, or one in an outage, may have delivered rows that it has not counted.
            case UNDO ->
                wasLoaded
                        && switch (status) {
                            case SUCCEEDED, PARTIAL -> run.read() > 0;
                            case CANCELLED -> run.startedAt() != null;
                            case HELD ->
                                run.phase() != RunApi.Phase.CHECK && (run.read() > 0 || run.hold() == Hold.OUTAGE);
                            case QUEUED, RUNNING, REJECTED, UNDOING, UNDONE -> false;
                        };
            case RUN_AGAIN -> status.hasEnded();
            case REPLACE -> wasLoaded && status.hasEnded() && status != Status.UNDONE && run.read() > 0;
        };
    }
}
