package dev.sluice.runtime.source.files.load;

import dev.sluice.runtime.source.files.run.RunOutcome;

/** Unwinds an execution that must stop before the end of its files. */
final class EarlyStop extends Exception {
    final transient RunOutcome outcome;

    EarlyStop(RunOutcome outcome) {
        super(outcome.reason(), null, false, false);
        this.outcome = outcome;
    }
}
