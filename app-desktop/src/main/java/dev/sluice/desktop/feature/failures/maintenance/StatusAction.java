package dev.sluice.desktop.feature.failures.maintenance;

import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Counted;
import dev.sluice.domain.api.FailureApi.StatusChange;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.FailureStatus;

/** Putting failures away, or taking them out again. */
public enum StatusAction {
    ARCHIVE(
            "Archive",
            "Archived",
            "They leave the open count and are not replayed. Their logs stay, and you can restore them."),
    RESTORE("Restore", "Restored", "They are open again, and can be repaired and replayed.");

    final String verb;
    final String done;
    final String effect;

    StatusAction(String verb, String done, String effect) {
        this.verb = verb;
        this.done = done;
        this.effect = effect;
    }

    /** The status of the failures that it touches. */
    FailureStatus from() {
        return this == ARCHIVE ? FailureStatus.OPEN : FailureStatus.ARCHIVED;
    }

    Counted call(AdminApi api, StatusChange change) {
        return api.call(this == ARCHIVE ? FailureApi.ARCHIVE : FailureApi.RESTORE, change);
    }
}
